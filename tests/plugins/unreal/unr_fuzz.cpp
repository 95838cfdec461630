// The parser and all of the geometry behind it.
#include "framework/game/options.hpp"
#include "plugins/unreal/port/options.hpp"
#include "plugins/unreal/unr/reader.hpp"
#include "tests/support/fake_context.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelc;
    test::FakeContext context(unreal::options);
    context.declare(game::rule_keys());
    const File file = context.add_file("level.unr", std::string(data, data + size));
    test::error_of([&] { unr::read_scene(file, context); });
    return 0;
}
