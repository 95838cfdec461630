#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/text.hpp>

namespace levelc::lunx {

lunx_vec fixed_point(const Vec3& point, SourcePos origin) {
    lunx_vec fixed{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        if (!(std::abs(point[axis]) <= fixed_reach))
            throw Error(
                origin, "out-of-range",
                concat("this reaches ", std::round(point[axis]), " on ", "XYZ"[axis], ", and a .lunx holds up to ",
                       fixed_reach, " either way; move it, or lower transform.scale"));
        fixed.v[axis] = static_cast<std::int32_t>(std::lround(point[axis] * LUNX_ONE));
    }
    return fixed;
}

lunx_box fixed_box(const Box& box, SourcePos origin) {
    if (is_empty(box))
        return {};
    const Box outer = padded(box, 0.499 / LUNX_ONE);
    return {fixed_point(outer.min, origin), fixed_point(outer.max, origin)};
}

std::uint32_t PlaneTable::add(const Plane& plane) {
    const auto fixed = [](double value, double one) { return static_cast<std::int32_t>(std::lround(value * one)); };
    const auto component = [&](double value) { return fixed(std::clamp(value, -1.0, 1.0), LUNX_NORMAL_ONE); };
    const std::array key{component(plane.normal.x), component(plane.normal.y), component(plane.normal.z),
                         fixed(plane.distance, LUNX_ONE)};
    const auto [place, is_new] = places_.emplace(key, count_of(planes_));
    if (is_new)
        planes_.push_back({{{key[0], key[1], key[2]}}, key[3]});
    return place->second;
}

}  // namespace levelc::lunx
