// What an Unreal level is made of, in text and in packages alike. Unreal's space is left-handed, with Z up.
#pragma once

#include <levelc/scene.hpp>

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::unreal {

namespace flag {
inline constexpr std::uint32_t invisible = 0x1, masked = 0x2, translucent = 0x4, not_solid = 0x8, semisolid = 0x20,
                               modulated = 0x40, backdrop = 0x80, two_sided = 0x100, portal = 0x4000000;
}

/// What a level calls the package that it is stored in.
inline constexpr std::string_view own_package = "MyLevel";

/// How a polygon is drawn: texel = (dot(point - base, u), dot(point - base, v)) + pan.
struct Skin {
    std::string texture{};  // empty for the editor's default
    std::string package{};  // that holds the texture, where the file tells
    std::string group{};    // within the package, likewise
    Vec3 base{}, u{}, v{};
    Vec2 pan{};
    std::uint32_t flags = 0;
};

struct Poly {
    std::vector<Vec3> vertices{};  // (v1 - v0) x (v2 - v0) points out of the brush
    Skin skin{};
    SourcePos origin{};
};

struct Actor {
    std::string class_name{}, name{};
    std::vector<Property> properties{};  // values as T3D spells them; one that is absent has its class's default
    std::vector<Poly> polygons{};        // of its brush, in the brush's own space
    SourcePos origin{};
};

/// Keys are matched in any letter case. Where one is repeated, the last.
const Property* find(const Actor& actor, std::string_view key);

/// Without its quotes; empty if the key is absent.
std::string_view text_of(const Actor& actor, std::string_view key);

/// Of an array: `Key(index)`, or for the first also a bare `Key`.
std::string_view element_of(const Actor& actor, std::string_view key, std::size_t index);

/// Clamped to a million either way; `fallback` if it is absent or no number.
double number_or(const Actor& actor, std::string_view key, double fallback);

/// Whether the key has this word for its value, in any letter case.
bool has_value(const Actor& actor, std::string_view key, std::string_view word);

bool is_class(const Actor& actor, std::string_view name);

/// A level does not say what its classes derive from, but subclasses are usually named after their base.
bool class_ends_with(const Actor& actor, std::string_view ending);

std::string_view unquoted(std::string_view value);

/// A number as UnrealEd prints it, which includes `+000-0.000000`. `-nan(ind)`, `1.#QNAN` and their kin give NaN.
std::optional<double> parse_real(std::string_view text);

/// The value of `name` in `(A=1,B=(C=2))` or `A=1 B=2`, at any depth.
std::optional<std::string_view> member(std::string_view text, std::string_view name);

/// Reads `(X=1,Z=3)`, where an absent member is `fallback`, or `1,2,3`. What is not a number gives NaN.
Vec3 parse_triple(std::string_view text, double fallback = 0,
                  const std::array<std::string_view, 3>& names = {"X", "Y", "Z"});

/// Pitch, yaw and roll, in 65,536ths of a turn.
Vec3 parse_rotator(std::string_view text);

/// A set of flags, which editors print signed or unsigned.
std::optional<std::uint32_t> parse_flags(std::string_view text);

}  // namespace levelc::unreal
