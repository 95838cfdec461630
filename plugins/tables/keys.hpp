// An entity's keys, for formats where a name can stand only once.
#pragma once

#include <levelc/encoding.hpp>
#include <levelc/scene.hpp>

#include <string>
#include <unordered_map>
#include <vector>

namespace levelc::tables {

/// `classname`, then the keys in file order. Where two are the same in UTF-8, the later value takes the earlier place.
inline std::vector<Property> distinct_keys(const Entity& entity) {
    std::vector<Property> keys;
    std::unordered_map<std::string, std::size_t> places;
    const auto add = [&](const Property& property) {
        if (const auto [place, fresh] = places.try_emplace(to_utf8(property.key), keys.size()); fresh)
            keys.push_back(property);
        else
            keys[place->second] = property;
    };
    if (!entity.class_name.empty())
        add({"classname", entity.class_name, entity.origin});
    for (const Property& property : entity.properties)
        add(property);
    return keys;
}

}  // namespace levelc::tables
