// The fog that a level asks for.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::game {

/// How much of a colour is left at a depth x: exp(-x^2) as in most of Quake's engines, exp(-x) as in DarkPlaces, or
/// 1 - x as in the engines for handhelds.
enum class FogCurve : std::uint8_t { squared, exponential, linear };

/// At a distance d in map units, the depth is (d - start) * rate.
struct Fog {
    double rate = 0;              // 0 for no fog
    std::optional<Vec3> color{};  // from 0 to 1
    FogCurve curve = FogCurve::squared;
    double start = 0;
    double opacity = 1;  // the most that it hides
};

/// The share of a colour that the fog replaces.
double thickness_at(const Fog& fog, double distance);

/// The distance beyond which it gets no thicker to the eye.
double reach_of(const Fog& fog);

inline constexpr std::string_view fog_forms = R"("DENSITY", "DENSITY R G B" or "START END R G B")";

/// One of `fog_forms`, DarkPlaces' "DENSITY R G B OPACITY START...", or "none"; nothing if it is none of them.
std::optional<Fog> parse_fog(std::string_view text);

/// From the world's keys. A value that fits no form gets a warning, and gives no fog.
Fog fog_of(const Entity& world, Diagnostics& diagnostics);

}  // namespace levelc::game
