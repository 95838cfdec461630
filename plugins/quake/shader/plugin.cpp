#include "formats/shader/shader.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr ImageSource sources[] = {
    {.name = "shader",
     .help = "Quake 3 shader scripts, in a game's scripts folder",
     .extensions = ".shader",
     .read_script = [](const File& file, Context& context) { return shader::parse(file.bytes, file.id, context); }}};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
