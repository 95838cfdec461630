// Any bytes either read or are refused. What reads can be expanded and written, and a second pass changes no byte.
#include "plugins/quake/map/external.hpp"
#include "plugins/quake/map/options.hpp"
#include "plugins/quake/map/reader.hpp"
#include "plugins/quake/map/writer.hpp"
#include "tests/support/fake_context.hpp"

#include <cstdlib>

namespace {

using namespace levelc;

std::string rewritten(const std::string& text, void (*write)(const Scene&, WriteContext&)) {
    test::FakeContext context(map::options);
    context.set("map.patch_tolerance", "64");
    write(map::read_level(context.add_file("a.map", text), context), context);
    return context.output;
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string text(data, data + size);
    std::string valve, standard;
    try {
        valve = rewritten(text, map::write_valve);
        standard = rewritten(text, map::write_standard);

        test::FakeContext context(map::options);
        context.set("entities.keep_omitted", "false");
        Scene scene = map::read_level(context.add_file("a.map", text), context);
        context.add_file("prefab.map", "{{(0 0 0)(0 1 0)(1 0 0) a 0 0 0 1 1}}");
        map::expand_external_maps(scene, context);
    } catch (const Error&) {
        return 0;
    }
    if (rewritten(valve, map::write_valve) != valve || rewritten(standard, map::write_standard).empty())
        std::abort();
    return 0;
}
