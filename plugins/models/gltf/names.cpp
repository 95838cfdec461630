#include "plugins/models/gltf/names.hpp"

#include <levelc/text.hpp>

#include <algorithm>

namespace levelc::gltf {
namespace {

constexpr std::string_view node_hints = "noimp col convcol colonly convcolonly occ occonly navmesh rigid vehicle wheel",
                           animation_hints = "loop cycle", material_hints = "alpha vcol";

/// Godot turns these into `_` before it looks for a hint.
constexpr std::string_view separators = "-_.:@/\"%";

/// It skips the numbers that editors give to copies.
std::string without_copy_number(std::string_view name) {
    return lower(name.substr(0, name.find_last_not_of("0123456789 \t_.:@/\"%") + 1));
}

bool ends_in_hint(std::string_view name, std::string_view hints, std::string_view after) {
    const std::string stem = without_copy_number(name);
    const std::size_t separator = stem.find_last_of(after);
    return separator != std::string::npos && std::ranges::count(split(hints), stem.substr(separator + 1)) > 0;
}

/// After a dollar sign, a hint counts anywhere in the name.
std::string without_dollars(std::string_view name) {
    std::string result(name);
    std::ranges::replace(result, '$', '_');
    return result;
}

}  // namespace

std::string harmless_node_name(std::string_view name) {
    const std::string plain = without_dollars(name), stem = without_copy_number(plain);
    const bool would_loop =
        std::ranges::any_of(split(animation_hints), [&](std::string_view hint) { return stem.ends_with(hint); });
    return would_loop || ends_in_hint(plain, node_hints, separators) ? plain + "_node" : plain;
}

std::string harmless_material_name(std::string_view name) {
    const std::string plain = without_dollars(name);
    return ends_in_hint(plain, material_hints, separators) ? plain + "_material" : plain;
}

bool spells_out_hint(std::string_view name) { return ends_in_hint(name, node_hints, "-"); }

}  // namespace levelc::gltf
