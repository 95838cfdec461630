#include "framework/passes/entities/definitions.hpp"

namespace levelc::passes {
namespace {

/// A key of flags has no default of its own: it is the sum of those that are ticked.
void sum_ticked_flags(KeyDefinition& key) {
    std::uint64_t bits = 0;
    for (const Choice& flag : key.choices)
        bits |= flag.on_by_default ? parse_number<std::uint64_t>(flag.value).value_or(0) : 0;
    if (bits != 0)
        key.fallback = concat(bits);
}

}  // namespace

void load_definitions(Scene& scene, const Value& path, const SceneLoader& load) {
    if (path.text.empty())
        return;
    std::optional<Scene> loaded = load(path.text);
    if (!loaded)
        throw Error(path.origin, "missing-file", concat("cannot find the entity definitions ", excerpt(path.text)));
    if (loaded->kind != "definitions")
        throw Error(path.origin, "bad-value", concat(excerpt(path.text), " holds no entity definitions"));
    scene.definitions = std::move(loaded->definitions);
    for (Definition& definition : scene.definitions)
        for (KeyDefinition& key : definition.keys)
            if (key.type == "flags")
                sum_ticked_flags(key);
}

}  // namespace levelc::passes
