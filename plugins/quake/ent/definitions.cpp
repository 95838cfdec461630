#include "plugins/quake/ent/definitions.hpp"

#include "formats/ent/ent.hpp"
#include "plugins/quake/level_classes/level_classes.hpp"

#include <levelc/encoding.hpp>

namespace levelc::ent {

bool looks_like_definitions(std::string_view bytes) {
    std::string storage;
    const std::string_view text = trimmed(plain_text(bytes.substr(0, 16384), storage));
    return text.starts_with('<') && text.find("<classes") != std::string_view::npos;
}

Scene read_definitions(const File& file, Context& context) {
    Scene scene{.kind = "definitions", .definitions = parse(file.bytes, file.id, context)};
    if (scene.definitions.empty())
        throw Error({file.id}, "no-classes", "the file defines no entity class");
    return scene;
}

void write_definitions(const Scene& scene, WriteContext& context) {
    context.write(print(definitions_of(scene), context));
}

}  // namespace levelc::ent
