#include "plugins/quake/def/definitions.hpp"

#include "formats/def/def.hpp"

namespace levelc::def {

Scene read_definitions(const File& file, Context& context) {
    Scene scene{.kind = "definitions", .definitions = parse(file.bytes, file.id, context)};
    if (scene.definitions.empty())
        throw Error({file.id}, "no-classes", "the file has no /*QUAKED comment, so it defines no entity class");
    return scene;
}

}  // namespace levelc::def
