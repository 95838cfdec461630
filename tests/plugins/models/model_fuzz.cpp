// Any bytes, as a level and as a prop. An OBJ can name itself as its material library, which reaches that parser too.
#include "framework/passes/pipeline.hpp"
#include "framework/passes/props/surface_hulls.hpp"
#include "plugins/models/model_reader/readers.hpp"
#include "tests/support/fake_context.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelc;
    using namespace levelc::model_reader;
    const std::string bytes(data, data + size);
    const auto read = bytes.starts_with("IDPO")                             ? read_mdl
                      : bytes.starts_with("IDP2")                           ? read_md2
                      : bytes.starts_with("IDP3")                           ? read_md3
                      : bytes.starts_with('*')                              ? read_ase
                      : bytes.starts_with("glTF") || bytes.starts_with('{') ? read_gltf
                                                                            : read_obj;
    test::FakeContext context(passes::options());
    const File level = context.add_file("self", bytes), prop = context.add_file("prop", bytes);
    context.add_file("palette.lmp", std::string(768, 'x'));
    const Value rule{.kind = Value::Kind::map, .items = {{.kind = Value::Kind::scalar, .text = "*", .key = "clips"}}};
    context.set("models.moving", Value{.kind = Value::Kind::map, .items = {rule}});
    try {
        Scene scene = read(level, context);
        passes::add_surface_hulls(scene, std::vector<passes::EntityTraits>(scene.entities.size()), {});
        read(prop, context);
    } catch (const Error&) {
        return 0;
    }
    return 0;
}
