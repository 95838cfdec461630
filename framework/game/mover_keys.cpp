#include "framework/game/mover_keys.hpp"

namespace levelc::game {
namespace {

constexpr double largest_mover_key = 1e6;

}  // namespace

Vec3 bounded(Vec3 v) {
    for (std::size_t axis = 0; axis < 3; ++axis)
        v[axis] = std::clamp(v[axis], -largest_mover_key, largest_mover_key);
    return v;
}

std::string_view MoverKeys::text(std::string_view key) const {
    const auto renamed = kind.keys.find(key);
    const std::string_view value = text_of(entity, key);
    return renamed != kind.keys.end() && value.empty() ? text_of(entity, renamed->second) : value;
}

Vec3 MoverKeys::vector(std::string_view key) const { return bounded(vector_of(entity, key).value_or(Vec3{})); }

double MoverKeys::number(std::string_view key, double fallback) const {
    if (const auto fixed = kind.fixed.find(key); fixed != kind.fixed.end())
        return fixed->second != 0 ? fixed->second : fallback;
    if (const double value = parse_number(trimmed(text(key))).value_or(0); value != 0)
        return std::clamp(value, -largest_mover_key, largest_mover_key);
    const auto usual = kind.defaults.find(key);
    return usual != kind.defaults.end() && usual->second != 0 ? usual->second : fallback;
}

bool MoverKeys::has(std::string_view flag) const {
    const auto found = kind.flags.find(flag);
    if (found == kind.flags.end())
        return false;
    const auto is_set = [&](const std::string& key) {
        return !text_of(entity, key).empty() && number_of(entity, key) != 0;
    };
    const FlagTest& test = found->second;
    return test.always || (spawnflags_of(entity) & test.spawnflags) != 0 ||
           std::ranges::any_of(test.set_keys, is_set) || !std::ranges::all_of(test.unset_keys, is_set);
}

Vec3 MoverKeys::direction() const {
    const auto own = kind.keys.contains("direction") ? parse_vector(text("direction")) : std::nullopt;
    const Angles angles = own ? Angles{own->x, own->y} : angles_of(entity);
    if (angles.pitch == 0 && (angles.yaw == -1 || angles.yaw == -2))
        return {0, 0, angles.yaw == -1 ? 1.0 : -1.0};
    const Vec3 given = bounded({angles.pitch, angles.yaw, 0});
    return forward_of({given.x, given.y});
}

MoverKeys MoverClasses::keys_of(const Entity& entity) {
    auto found = known_.find(base_class(entity));
    if (found == known_.end())
        found = known_.emplace(base_class(entity), mover_class(base_class(entity), rules_, family_)).first;
    return {entity, found->second};
}

}  // namespace levelc::game
