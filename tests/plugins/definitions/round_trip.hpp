// The fuzzers' common property: whatever one reader accepts, both writers print in a form that reads again.
#pragma once

#include "formats/ent/ent.hpp"
#include "formats/fgd/fgd.hpp"
#include "plugins/quake/ent/definitions.hpp"
#include "plugins/quake/fgd/definitions.hpp"
#include "tests/support/fake_context.hpp"

#include <cstdlib>

namespace levelc::test {

inline void read_and_rewrite(Scene (*read)(const File&, Context&), std::string bytes) {
    FakeContext context;
    Scene scene;
    try {
        scene = read(context.add_file("input", std::move(bytes)), context);
    } catch (const Error&) {
        return;
    }
    fgd::write_definitions(scene, context);
    DiagnosticLog slips;
    fgd::parse(std::exchange(context.output, {}), 0, slips);
    if (!slips.entries.empty())
        std::abort();
    ent::write_definitions(scene, context);
    ent::parse(context.output, 0, context);
}

}  // namespace levelc::test
