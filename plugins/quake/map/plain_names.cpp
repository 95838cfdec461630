#include "plugins/quake/map/plain_names.hpp"

#include <levelc/text.hpp>

#include <set>

namespace levelc::map {
namespace {

struct NameList {
    std::string_view key;
    bool (*holds)(const Material&);
    void (*mark)(Material&);
};

/// In such games every solid seals, whether it can be seen through or not.
template <Look Which>
constexpr NameList list_of_look(std::string_view key) {
    return {key, [](const Material& material) { return material.surface.look == Which; },
            [](Material& material) { material.surface = {.hides = Which == Look::sky, .look = Which}; }};
}

constexpr NameList name_lists[] = {
    {"_plain_textures", [](const Material&) { return true; }, [](Material& material) { material.plain_name = true; }},
    list_of_look<Look::cutout>("_plain_cutouts"),
    list_of_look<Look::translucent>("_plain_translucent"),
    list_of_look<Look::sky>("_plain_skies"),
    {"_plain_two_sided", [](const Material& material) { return material.two_sided; },
     [](Material& material) { material.two_sided = true; }},
};

bool is_key_of(const NameList& list, std::string_view key) {
    return key.starts_with(list.key) && std::ranges::all_of(key.substr(list.key.size()), is_digit);
}

}  // namespace

bool is_plain_name_key(std::string_view key) {
    return std::ranges::any_of(name_lists, [&](const NameList& list) { return is_key_of(list, key); });
}

std::vector<Property> plain_name_keys(std::span<const Material> materials) {
    constexpr std::size_t longest_value = 1000;  // the games' compilers take 1023 bytes
    std::vector<Property> keys;
    for (const NameList& list : name_lists) {
        std::set<std::string_view> names;
        for (const Material& material : materials)
            if (material.plain_name && list.holds(material))
                names.insert(material.name);
        std::size_t parts = 0;
        for (const std::string_view name : names) {
            if (parts == 0 || keys.back().value.size() + name.size() >= longest_value)
                keys.push_back({++parts == 1 ? std::string(list.key) : concat(list.key, parts)});
            append(keys.back().value, keys.back().value.empty() ? "" : ";", name);
        }
    }
    return keys;
}

void apply_plain_name_keys(const Entity& world, std::span<Material> materials) {
    for (const NameList& list : name_lists) {
        std::set<std::string> names;
        for (const Property& property : world.properties)
            if (is_key_of(list, property.key))
                for (const std::string_view name : split(property.value, ";"))
                    names.insert(lower(name));
        for (Material& material : materials)
            if (!names.empty() && names.contains(lower(material.name)))
                list.mark(material);
    }
}

}  // namespace levelc::map
