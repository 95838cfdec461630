#include "plugins/gltf/writer.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Needs needs = {
    .polygons = true, .triangles = true, .images = true, .png_suffices = true, .target = {.takes_jpeg = true}};
constexpr std::string_view signature = "\"levelc\"";  // the generator

constexpr Writer writers[] = {
    {.name = "glb",
     .help = "Binary glTF 2.0, with textures, entities and lights",
     .extensions = ".glb",
     .needs = needs,
     .adjust_needs = gltf::adjust_needs,
     .write = gltf::write_binary,
     .signature = signature},
    {.name = "gltf",
     .help = "The same as one JSON file",
     .extensions = ".gltf",
     .needs = needs,
     .adjust_needs = gltf::adjust_needs,
     .write = gltf::write_text,
     .signature = signature},
};

}  // namespace

LEVELC_PLUGIN(.writers = writers, .options = gltf::options)
