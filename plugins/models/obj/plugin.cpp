#include <levelc/model.hpp>
#include "plugins/models/obj/writer.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Writer writers[] = {
    {.name = "obj",
     .help = "Wavefront OBJ, with its materials and images",
     .extensions = ".obj",
     .needs =
         {.polygons = true, .triangles = true, .images = true, .png_suffices = true, .target = {.takes_jpeg = true}},
     .adjust_needs = model::adjust_needs,
     .write = obj::write,
     .signature = "Written by levelc"}};

}  // namespace

LEVELC_PLUGIN(.writers = writers, .options = obj::options)
