// Reading and changing an entity's keys.
#pragma once

#include <levelc/scene.hpp>
#include <levelc/text.hpp>

#include <numbers>
#include <optional>
#include <span>
#include <string_view>

namespace levelc {

constexpr double radians(double degrees) { return degrees * (std::numbers::pi / 180); }

/// The class name without its `;N`.
inline std::string_view base_class(const Entity& entity) {
    return std::string_view(entity.class_name).substr(0, entity.class_name.find(';'));
}

/// Whether its brushes are part of the world, which never moves.
inline bool is_static(const Entity& entity) { return entity.role != Role::object; }

/// The entity with the world's keys; one without any keys if the Scene has none.
inline const Entity& world_of(const Scene& scene) {
    static const Entity without_keys;
    const auto world = std::ranges::find(scene.entities, Role::world, &Entity::role);
    return world != scene.entities.end() ? *world : without_keys;
}

/// Where a key is repeated, the last.
inline const Property* find_property(const Entity& entity, std::string_view key) {
    for (std::size_t i = entity.properties.size(); i-- > 0;)
        if (entity.properties[i].key == key)
            return &entity.properties[i];
    return nullptr;
}

/// Empty if the key is absent.
inline std::string_view text_of(const Entity& entity, std::string_view key) {
    const Property* property = find_property(entity, key);
    return property != nullptr ? std::string_view(property->value) : std::string_view();
}

inline std::optional<double> number_of(const Entity& entity, std::string_view key) {
    return parse_number(trimmed(text_of(entity, key)));
}

/// 0 if the key is absent or no number.
inline std::uint32_t spawnflags_of(const Entity& entity) {
    const double flags = std::clamp<double>(number_of(entity, "spawnflags").value_or(0), INT32_MIN, UINT32_MAX);
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(flags));
}

/// Exactly three numbers.
inline std::optional<Vec3> parse_vector(std::string_view text) {
    const auto words = split(text);
    if (words.size() != 3)
        return std::nullopt;
    const auto x = parse_number(words[0]), y = parse_number(words[1]), z = parse_number(words[2]);
    return x && y && z ? std::optional(Vec3{*x, *y, *z}) : std::nullopt;
}

inline std::optional<Vec3> vector_of(const Entity& entity, std::string_view key) {
    return parse_vector(text_of(entity, key));
}

inline std::string to_text(const Vec3& v) { return concat(v.x, ' ', v.y, ' ', v.z); }

/// A key that exists keeps its place.
inline void set_property(Entity& entity, std::string_view key, std::string value) {
    if (const Property* found = find_property(entity, key))
        entity.properties[static_cast<std::size_t>(found - entity.properties.data())].value = std::move(value);
    else
        entity.properties.push_back({std::string(key), std::move(value), entity.origin});
}

inline const Attachment* find_attachment(std::span<const Attachment> attachments, std::string_view name) {
    for (const Attachment& attachment : attachments)
        if (attachment.name == name)
            return &attachment;
    return nullptr;
}

inline bool is_light(const Entity& entity) { return starts_ignoring_case(entity.class_name, "light"); }

/// In degrees: the rotation Rz(yaw) Ry(pitch) Rx(roll), so a positive pitch looks down.
struct Angles {
    double pitch = 0, yaw = 0, roll = 0;
};

/// From `angles`, else `mangle`, else `angle`; always in Z-up space.
inline Angles angles_of(const Entity& entity) {
    if (const auto angles = vector_of(entity, "angles"))
        return {angles->x, angles->y, angles->z};
    if (const auto mangle = vector_of(entity, "mangle"))
        return is_light(entity) ? Angles{-mangle->y, mangle->x, mangle->z} : Angles{mangle->x, mangle->y, mangle->z};
    const double angle = number_of(entity, "angle").value_or(0);
    return angle == -1 ? Angles{.pitch = -90} : angle == -2 ? Angles{.pitch = 90} : Angles{.yaw = angle};
}

inline Vec3 forward_of(const Angles& angles) {
    const double pitch = radians(angles.pitch), yaw = radians(angles.yaw);
    return {std::cos(pitch) * std::cos(yaw), std::cos(pitch) * std::sin(yaw), -std::sin(pitch)};
}

/// A Z-up point or direction, for a world with the given up axis.
constexpr Vec3 with_up(const Vec3& v, UpAxis up) { return up == UpAxis::y ? Vec3{v.x, v.z, -v.y} : v; }

/// A direction of the Scene as the editor has it, with Z up. Adding zero turns -0 into 0.
constexpr Vec3 map_direction(const Vec3& v, const Scene& scene) {
    return scene.up == UpAxis::y ? Vec3{v.x, -v.z, v.y} + Vec3{} : v;
}

/// A point of the Scene as the editor has it: this undoes the profile's transform.
constexpr Vec3 map_point(const Vec3& point, const Scene& scene) { return map_direction(point, scene) / scene.scale; }

}  // namespace levelc
