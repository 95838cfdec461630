#include "plugins/models/gltf/writer.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

/// Light in vertex colours is for small machines, so the cuts for it keep to a small budget.
constexpr Target target = {.frame_vertices = 5000, .polygon_corners = 4, .polygon_cost = 3, .takes_jpeg = true};
constexpr Needs needs = {
    .polygons = true, .triangles = true, .images = true, .png_suffices = true, .behaviour = true, .target = target};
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
