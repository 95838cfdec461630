#include "plugins/tables/rows/keys.hpp"

#include <levelc/encoding.hpp>
#include <levelc/entity.hpp>

namespace levelc::tables {

KeyTable::KeyTable(const Scene& scene, Context& context) {
    if (!context.flag(defaults_option.key))
        return;
    for (const Definition& definition : scene.definitions) {
        if (definition.kind == ClassKind::base)
            continue;
        const std::string_view name = definition.class_name;
        std::vector<Property>& defaults = defaults_[name.substr(0, name.find(';'))];
        defaults.clear();
        for (const KeyDefinition& key : definition.keys)
            if (key.fallback && !key.fallback->empty() && key.key != "lun_type")  // Record::type has the one in force
                defaults.push_back({key.key, *key.fallback, key.origin});
    }
}

std::vector<Property> KeyTable::keys_of(const Entity& entity) {
    std::vector<Property> keys;
    std::unordered_map<std::string, std::size_t> places;
    const auto place_of = [&](const Property& property) {
        const auto [place, fresh] = places.try_emplace(to_utf8(property.key), keys.size());
        if (fresh)
            keys.push_back(property);
        return place->second;
    };
    if (!entity.class_name.empty())
        place_of({"classname", entity.class_name, entity.origin});
    for (const Property& property : entity.properties) {
        const std::size_t place = place_of(property);
        keys[place] = property;
    }

    const auto defaults = defaults_.find(base_class(entity));
    if (defaults == defaults_.end())
        return keys;
    for (const Property& property : defaults->second) {
        constexpr std::size_t punctuation = 8;
        default_bytes_ += property.key.size() + property.value.size() + punctuation;
        if (default_bytes_ > max_default_bytes)
            throw Error(entity.origin, "defaults-limit",
                        concat("the entities' defaults pass the limit of ", max_default_bytes >> 20U, " MiB; set ",
                               defaults_option.key, " to false"));
        place_of(property);
    }
    return keys;
}

}  // namespace levelc::tables
