// The parser, and all of the geometry and light behind it.
#include "plugins/quake/bsp/reader.hpp"
#include "plugins/quake/map/options.hpp"
#include "tests/support/fake_context.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelc;
    test::FakeContext context(map::options);
    context.set("map.patch_tolerance", "64");
    context.set("textures.palette", "");
    context.set("game.lamps", Value{.kind = Value::Kind::map});
    const File file = context.add_file("level.bsp", std::string(data, data + size));
    context.add_file("palette.lmp", std::string(768, 'x'));
    test::error_of([&] { bsp::read_scene(file, context); });
    return 0;
}
