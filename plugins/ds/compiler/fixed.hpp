// From the Scene's doubles to the file's fixed point.
#pragma once

#include "formats/lunx/file.hpp"

#include <levelc/diagnostics.hpp>
#include <levelc/vec.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace levelc::lunx {

/// How far from the origin a point may lie, in output units.
inline constexpr int fixed_reach = LUNX_REACH / LUNX_ONE;

/// A full turn is 65536.
inline std::int32_t fixed_angle(double degrees) {
    return static_cast<std::int32_t>(std::lround(std::fmod(degrees, 360) / 360 * 65536));
}

/// The least far limit that is worth having, in map units.
inline constexpr double nearest_far_limit = 64;

/// What is out of reach becomes the furthest that is not.
inline std::int32_t fixed_length(double length) {
    return static_cast<std::int32_t>(std::lround(std::clamp<double>(length, -fixed_reach, fixed_reach) * LUNX_ONE));
}

inline Vec3 from_fixed(const lunx_vec& v) { return Vec3{1.0 * v.v[0], 1.0 * v.v[1], 1.0 * v.v[2]} / LUNX_ONE; }

/// An Error at `origin` if it is out of reach.
lunx_vec fixed_point(const Vec3& point, SourcePos origin);

/// Rounded outwards. An empty box becomes a point.
lunx_box fixed_box(const Box& box, SourcePos origin);

/// Stores each plane once.
class PlaneTable {
public:
    explicit PlaneTable(std::vector<lunx_plane>& planes) : planes_(planes) {}

    /// The plane must pass within reach.
    std::uint32_t add(const Plane& plane);

private:
    std::vector<lunx_plane>& planes_;
    std::map<std::array<std::int32_t, 4>, std::uint32_t> places_;
};

template <class Records>
std::uint32_t count_of(const Records& records) {
    return static_cast<std::uint32_t>(records.size());
}

/// The records that were added since there were `first`.
template <class Records>
lunx_range range_since(std::uint32_t first, const Records& records) {
    return {first, count_of(records) - first};
}

inline lunx_range append_words(Words& section, const Words& words) {
    section.insert(section.end(), words.begin(), words.end());
    return {count_of(section) - count_of(words), count_of(words)};
}

}  // namespace levelc::lunx
