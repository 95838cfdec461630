#include "framework/passes/light/brought.hpp"

#include "framework/game/shades.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

/// In map units. A curved surface may have been cut into other triangles than its lit faces.
constexpr double reach_on_flat = 1, reach_on_curve = 8;
constexpr double least_alike_facing = 0.7;  // a cosine

Vec3 lightmap_at(const Lightmap& lightmap, const Vec2& texel) {
    const double x = std::clamp(texel.x - 0.5, 0.0, lightmap.width - 1.0),
                 y = std::clamp(texel.y - 0.5, 0.0, lightmap.height - 1.0);
    const auto at = [&](double column, double row) {
        const float* const rgb =
            &lightmap.rgb[3 * (static_cast<std::size_t>(row) * lightmap.width + static_cast<std::size_t>(column))];
        return Vec3{rgb[0], rgb[1], rgb[2]};
    };
    const auto along = [&](double row) {
        return mix(at(std::floor(x), row), at(std::ceil(x), row), x - std::floor(x));
    };
    return mix(along(std::floor(y)), along(std::ceil(y)), y - std::floor(y));
}

/// The shares of the corners in the point of a triangle that is nearest to `point`.
Vec3 nearest_shares(const std::array<Vec3, 3>& corners, const Vec3& normal, const Vec3& point) {
    Vec3 shares;
    for (std::size_t k = 0; k < 3; ++k)
        shares[k] = dot(cross(corners[(k + 1) % 3] - point, corners[(k + 2) % 3] - point), normal);
    if (const double sum = shares.x + shares.y + shares.z; std::min({shares.x, shares.y, shares.z}) >= 0 && sum > 0)
        return shares / sum;
    double nearest = Box::far;
    for (std::size_t k = 0; k < 3; ++k) {
        const Vec3 edge = corners[(k + 1) % 3] - corners[k];
        const double along = std::clamp(dot(point - corners[k], edge) / dot(edge, edge), 0.0, 1.0);
        if (const double gap = length(corners[k] + edge * along - point); gap < nearest) {
            nearest = gap;
            shares = {};
            shares[k] = 1 - along;
            shares[(k + 1) % 3] = along;
        }
    }
    return shares;
}

}  // namespace

BroughtLight::BroughtLight(const Scene& scene) : scene_(scene) {
    std::vector<Box> boxes;
    for (const LitFace& face : scene.light.faces) {
        for (std::size_t k = 2; k < face.corners.size(); ++k) {
            const Vec3 &a = face.corners[0].position, &b = face.corners[k - 1].position, &c = face.corners[k].position;
            if (const Vec3 across = cross(b - a, c - a); length(across) > 1e-6) {
                triangles_.push_back({&face, k, normalized(across)});
                Box& box = boxes.emplace_back();
                for (const Vec3& corner : {a, b, c})
                    extend(box, corner);
            }
        }
    }
    tree_ = geometry::BoxTree(boxes);
}

std::optional<Vec3> BroughtLight::factor_at(const Vec3& point, const Polygon& polygon, double margin) const {
    std::optional<Vec3> found;
    const double reach = polygon.smooth ? reach_on_curve : reach_on_flat;
    double nearest = reach + margin;
    for (const Index index : tree_.overlapping(padded({point, point}, nearest))) {
        const auto& [face, last, normal] = triangles_[index];
        const bool moves_with_it = face->entity == polygon.entity || (is_static(scene_.entities[face->entity]) &&
                                                                      is_static(scene_.entities[polygon.entity]));
        if (!moves_with_it || dot(normal, polygon.normal) < least_alike_facing ||
            std::abs(dot(normal, point - face->corners[0].position)) > reach)
            continue;
        const LitCorner &a = face->corners[0], &b = face->corners[last - 1], &c = face->corners[last];
        const Vec3 shares = nearest_shares({a.position, b.position, c.position}, normal, point);
        const auto blend = [&](auto LitCorner::* value) {
            return a.*value * shares.x + b.*value * shares.y + c.*value * shares.z;
        };
        if (const double gap = length(blend(&LitCorner::position) - point); gap < nearest) {
            nearest = gap;
            found = face->lightmap != none
                        ? lightmap_at(scene_.light.lightmaps[face->lightmap], blend(&LitCorner::texel))
                        : greater_of(blend(&LitCorner::factor) + blend(&LitCorner::highlight), {});
        }
    }
    return found;
}

}  // namespace levelc::passes
