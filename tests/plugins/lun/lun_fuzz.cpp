// Whatever the reader takes, the writer must be able to write again.
#include "framework/passes/pipeline.hpp"
#include "plugins/ds/lun/read.hpp"
#include "plugins/ds/lun/write.hpp"
#include "tests/support/fake_context.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelc;
    test::FakeContext context(passes::options());
    context.declare(lun::options);
    Scene scene;
    try {
        scene = lun::read_scene(context.add_file("a.lun", std::string(data, data + size)), context);
    } catch (const Error&) {
        return 0;
    }
    passes::prepare(scene, {.triangles = true}, [](Stage, Scene&) {}, context);
    lun::write_scene(scene, context);
    lun::decode(context.output, 0);
    return 0;
}
