#include "plugins/tables/json/writer.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Writer writers[] = {{.name = "json",
                               .help = "Entities with their keys, textures and collision brushes, for tools",
                               .extensions = ".json",
                               .kinds = "level lemmings lemmings-ground",
                               .adjust_needs = json::adjust_needs,
                               .write = json::write,
                               .signature = "\"format\": \"levelc\""}};

}  // namespace

LEVELC_PLUGIN(.writers = writers, .options = json::options)
