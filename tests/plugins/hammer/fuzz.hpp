// Any bytes either read or are refused. What reads can be written as a .map, and prepared for compiling.
#pragma once

#include "plugins/quake/hammer/reader.hpp"
#include "plugins/quake/hammer/source.hpp"
#include "plugins/quake/map/options.hpp"
#include "plugins/quake/map/writer.hpp"
#include "tests/support/fake_context.hpp"

namespace levelc::test {

inline int fuzz_editor_file(hammer::Document (*parse)(std::string_view, FileId), const std::string& bytes) {
    FakeContext context(map::options);
    context.set("map.patch_tolerance", "64");
    Scene scene;
    try {
        scene = hammer::scene_of(parse(bytes, context.add_file("level", bytes).id), context);
    } catch (const Error&) {
        return 0;
    }
    map::write_valve(scene, context);
    hammer::prepare_source_level(scene, context);
    return 0;
}

}  // namespace levelc::test
