#include <levelc/plugin.hpp>

#include "plugins/lemmings/lemmings_png/writer.hpp"
#include "plugins/lemmings/levels/options.hpp"

namespace {

using namespace levelc;

constexpr Writer writers[] = {{
    .name = "png",
    .help = "Picture of a Lemmings level, or sheet of a ground set",
    .extensions = ".png",
    .kinds = "lemmings lemmings-ground",
    .write = lemmings::write_picture,
    .editable = true,
}};

}  // namespace

LEVELC_PLUGIN(.writers = writers, .options = lemmings::options)
