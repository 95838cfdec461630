// Ear clipping, seen along the face's normal. An ear is a convex corner whose triangle holds no other corner; every
// simple polygon has one, and cutting it off leaves a simple polygon (Meisters, 1975). An outline that crosses itself
// may have none, and what is left of it then becomes a fan.
#include "plugins/models/model_reader/ears.hpp"

#include <levelc/contract.hpp>

#include <numeric>

namespace levelc::model_reader {

std::vector<geometry::Corners> clip_ears(geometry::Points outline) {
    LEVELC_ASSERT(outline.size() >= 3 && outline.size() <= max_face_corners);
    if (outline.size() == 3)
        return {{0, 1, 2}};
    const Vec3 normal = geometry::vector_area(outline);
    const auto turn = [&](Index a, Index b, Index c) {
        return dot(cross(outline[b] - outline[a], outline[c] - outline[a]), normal);
    };
    std::vector<Index> left(outline.size());
    std::iota(left.begin(), left.end(), 0);
    const auto is_ear = [&](Index a, Index b, Index c) {
        return turn(a, b, c) > 0 && std::ranges::none_of(left, [&](Index other) {
                   const Vec3& point = outline[other];
                   return turn(c, a, other) >= 0 && turn(a, b, other) >= 0 && turn(b, c, other) >= 0 &&
                          point != outline[a] && point != outline[b] && point != outline[c];
               });
    };

    std::vector<geometry::Corners> triangles;
    for (std::size_t tip = 1, misses = 0; left.size() > 3 && misses < left.size(); tip %= left.size()) {
        const Index a = left[(tip + left.size() - 1) % left.size()], b = left[tip], c = left[(tip + 1) % left.size()];
        if (is_ear(a, b, c)) {
            triangles.push_back({a, b, c});
            left.erase(left.begin() + static_cast<std::ptrdiff_t>(tip));
            misses = 0;
        } else {
            ++misses;
        }
        ++tip;  // also after a cut, so that the next ear lies beside this one and they make no fan of slivers
    }
    for (std::size_t i = 2; i < left.size(); ++i)
        triangles.push_back({left[0], left[i - 1], left[i]});
    return triangles;
}

}  // namespace levelc::model_reader
