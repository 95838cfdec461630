#include "plugins/tables/h/writer.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Writer writers[] = {{.name = "h",
                               .help = "Entities with their keys, textures and collision brushes, as C tables",
                               .extensions = ".h",
                               .needs = {.polygons = true, .triangles = true, .hulls = true},
                               .write = h::write,
                               .signature = "Written by levelc"}};

}  // namespace

LEVELC_PLUGIN(.writers = writers, .options = h::options)
