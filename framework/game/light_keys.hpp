// The keys of light compilers, which may be written with or without a leading underscore.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::game {

/// Far beyond any real value, and small enough that no sum or product of keys overflows.
inline constexpr double largest_light_number = 1e9;

/// `spellings` are separated by spaces, and the first that the entity has counts. Empty if it has none.
std::string_view light_key(const Entity& entity, std::string_view spellings);
double light_number(const Entity& entity, std::string_view spellings, double fallback);
/// Those that a key holds, up to the first word that is no number.
std::vector<double> light_numbers(const Entity& entity, std::string_view spellings);
/// Each channel from 0 to 1; white if the key is absent.
Vec3 light_color(const Entity& entity, std::string_view spellings);
/// On above 0, off below, and otherwise left open.
std::optional<bool> light_switch(const Entity& entity, std::string_view spellings);

/// Editors write colours from 0 to 1 or from 0 to 255.
Vec3 unit_color(const Vec3& written);

}  // namespace levelc::game
