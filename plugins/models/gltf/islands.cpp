// An island grows from one polygon across shared edges, and all of it is projected onto that polygon's plane. Every
// seam shows in baked light, so it takes each neighbour that
//  - faces the same way, or roughly so on a curved surface, so that the projection does not stretch it;
//  - overlaps nothing in the island, as polygons that run on under others or wind round a pillar would;
//  - leaves the island's box well filled, since the box is what takes room in the lightmap.
#include "plugins/models/gltf/islands.hpp"

#include "plugins/models/model/pool.hpp"

#include <levelc/geometry/tolerances.hpp>

namespace levelc::gltf {
namespace {

constexpr std::size_t most_faces_in_an_island = 64;  // the test for overlap takes time with the square of this
constexpr double least_curved_cosine = 0.75;
constexpr double least_fill = 0.5;

/// Which face has each edge.
class Neighbours {
public:
    Neighbours(std::span<const model::Face* const> faces, std::size_t corner_count) : edges_(2 * corner_count) {
        for (Index i = 0; i < faces.size(); ++i) {
            const std::vector<Corner>& corners = faces[i]->polygon->corners;
            for (std::size_t k = 0; k < corners.size(); ++k)
                if (edges_.add({corners[k].position, corners[(k + 1) % corners.size()].position}) == owners_.size())
                    owners_.push_back(i);
        }
    }

    /// The face on the other side of the edge that starts at a corner, or none. Ask once for each edge.
    Index across(const Polygon& polygon, std::size_t corner) {
        const std::vector<Corner>& corners = polygon.corners;
        const Index edge = edges_.add({corners[(corner + 1) % corners.size()].position, corners[corner].position});
        return edge < owners_.size() ? owners_[edge] : none;
    }

private:
    model::Pool<std::array<Vec3, 2>> edges_;
    std::vector<Index> owners_;
};

/// Whether one of the edges of `a`, which runs counter-clockwise, has all of `b` outside it.
bool has_parting_edge(std::span<const Vec2> a, std::span<const Vec2> b, double noise) {
    for (std::size_t i = 0; i < a.size(); ++i) {
        const Vec2 along = a[(i + 1) % a.size()] - a[i];
        const double slack = noise * length(along);
        const auto depth = [&](Vec2 point) { return cross(along, point - a[i]); };
        // Rounding can leave `a` a hair short of convex, so its own corners are tried too.
        if (slack > 0 && std::ranges::all_of(b, [&](Vec2 point) { return depth(point) <= slack; }) &&
            std::ranges::all_of(a, [&](Vec2 point) { return depth(point) >= -slack; }))
            return true;
    }
    return false;
}

/// An island while it grows.
class Growth {
public:
    Growth(const model::Face& seed, std::span<Vec2> flat, double noise)
        : normal_(seed.polygon->normal), flat_(flat), noise_(noise) {
        const std::vector<Corner>& corners = seed.polygon->corners;
        for (std::size_t i = 0; i < corners.size(); ++i) {
            const Vec3 edge = corners[(i + 1) % corners.size()].position - corners[i].position;
            right_ = length(edge) > length(right_) ? edge : right_;
        }
        up_ = normalized(cross(normal_, right_));
        right_ = cross(up_, normal_);
        try_to_add(seed);
    }

    bool try_to_add(const model::Face& face) {
        const Polygon& polygon = *face.polygon;
        const double least_cosine = polygon.smooth ? least_curved_cosine : geometry::tolerance::parallel_cosine;
        if (!faces_.empty() &&
            (faces_.size() == most_faces_in_an_island || dot(polygon.normal, normal_) < least_cosine))
            return false;
        const std::span<Vec2> outline = outline_of(face);
        Box box = box_;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            outline[i] = {dot(polygon.corners[i].position, right_), dot(polygon.corners[i].position, up_)};
            extend(box, Vec3{outline[i].x, outline[i].y, 0});
        }
        double area = area_;
        for (std::size_t i = 2; i < outline.size(); ++i)
            area += cross(outline[i - 1] - outline[0], outline[i] - outline[0]) / 2;

        const auto overlaps = [&](const model::Face* other) {
            return !has_parting_edge(outline, outline_of(*other), noise_) &&
                   !has_parting_edge(outline_of(*other), outline, noise_);
        };
        const bool is_sparse = area < least_fill * (box.max.x - box.min.x) * (box.max.y - box.min.y);
        if (!faces_.empty() && (is_sparse || std::ranges::any_of(faces_, overlaps)))
            return false;
        faces_.push_back(&face);
        box_ = box;
        area_ = area;
        return true;
    }

    /// Moves the corners into the island's box, and turns that on its side if it is tall.
    Island finish() {
        const Vec2 size{box_.max.x - box_.min.x, box_.max.y - box_.min.y};
        const bool tall = size.y > size.x;
        for (const model::Face* face : faces_) {
            for (Vec2& point : outline_of(*face)) {
                point = point - Vec2{box_.min.x, box_.min.y};
                point = tall ? Vec2{size.y - point.y, point.x} : point;
            }
        }
        return {std::move(faces_), tall ? Vec2{size.y, size.x} : size};
    }

private:
    std::span<Vec2> outline_of(const model::Face& face) const {
        return flat_.subspan(face.first_normal, face.polygon->corners.size());
    }

    Vec3 normal_, right_, up_;
    std::span<Vec2> flat_;
    double noise_;
    std::vector<const model::Face*> faces_;
    Box box_;
    double area_ = 0;
};

}  // namespace

void add_islands(const model::Object& object, double scale, std::vector<Island>& islands, std::span<Vec2> flat) {
    std::vector<const model::Face*> faces;
    std::size_t corner_count = 0;
    for (const model::Batch& batch : object.batches) {
        corner_count += batch.corner_count;
        for (const model::Face& face : batch.faces)
            faces.push_back(&face);
    }
    Neighbours neighbours(faces, corner_count);
    std::vector<bool> taken(faces.size());
    for (Index seed = 0; seed < faces.size(); ++seed) {
        if (taken[seed])
            continue;
        taken[seed] = true;
        Growth growth(*faces[seed], flat, geometry::tolerance::fine_cut * scale);
        std::vector<Index> members{seed};
        for (std::size_t i = 0; i < members.size(); ++i) {
            const Polygon& polygon = *faces[members[i]]->polygon;
            for (std::size_t corner = 0; corner < polygon.corners.size(); ++corner) {
                const Index next = neighbours.across(polygon, corner);
                if (next != none && !taken[next] && growth.try_to_add(*faces[next])) {
                    taken[next] = true;
                    members.push_back(next);
                }
            }
        }
        islands.push_back(growth.finish());
    }
}

}  // namespace levelc::gltf
