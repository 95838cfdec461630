// Each facet starts as a vast square on its plane, and is clipped by all the other planes. So every facet is convex and
// on its plane whatever the rounding, but neighbours' corners agree only to within `tolerance::on_plane`.
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>

namespace levelc::geometry {
namespace {

bool coincide(const Vec3& a, const Vec3& b) {
    const Vec3 gap = a - b;
    return dot(gap, gap) < tolerance::on_plane * tolerance::on_plane;
}

double tidied(double coordinate) {
    // Adding and removing this constant rounds to a whole number, faster than the library does.
    constexpr double rounder = 0x1.8p52;
    const double whole = (coordinate + rounder) - rounder;
    return std::abs(coordinate - whole) < tolerance::whole_number ? whole : coordinate;
}

Winding tidied(Points raw) {
    Winding winding;
    winding.reserve(raw.size());
    for (const Vec3& point : raw)
        if (winding.empty() || !coincide(point, winding.back()))
            winding.push_back({tidied(point.x), tidied(point.y), tidied(point.z)});
    while (winding.size() > 1 && coincide(winding.front(), winding.back()))
        winding.pop_back();
    return winding;
}

Winding box_side(const Box& box, std::size_t w, bool upper) {
    const std::size_t u = (w + 1) % 3, v = (w + 2) % 3;
    Winding side(4, upper ? box.max : box.min);
    const Vec3& opposite = upper ? box.min : box.max;
    side[upper ? 1 : 3][u] = side[2][u] = opposite[u];
    side[upper ? 3 : 1][v] = side[2][v] = opposite[v];
    return side;
}

// Most brushes are boxes, which need no clipping.
bool build_if_box(std::span<const Plane> planes, Polyhedron& solid) {
    if (planes.size() != 6)
        return false;
    Box box;
    for (const Plane& plane : planes) {
        const std::size_t axis = major_axis(plane.normal);
        if (plane.normal[(axis + 1) % 3] != 0 || plane.normal[(axis + 2) % 3] != 0 ||
            std::abs(plane.distance) >= tolerance::world_extent)
            return false;
        (plane.normal[axis] > 0 ? box.max : box.min)[axis] = tidied(plane.distance * plane.normal[axis]);
    }
    const Vec3 size = box.max - box.min;
    if (!(std::min({size.x, size.y, size.z}) > tolerance::on_plane))
        return false;
    for (Index i = 0; i < 6; ++i) {
        const std::size_t axis = major_axis(planes[i].normal);
        solid.facets.push_back({planes[i], box_side(box, axis, planes[i].normal[axis] > 0), i});
    }
    solid.bounds = box;
    return true;
}

Winding facet_winding(std::span<const Plane> planes, std::size_t index) {
    Winding raw = square_on(planes[index]);
    for (std::size_t other = 0; other < planes.size(); ++other) {
        if (other == index)
            continue;
        if (same_plane(planes[other], planes[index])) {
            if (other < index)
                return {};
        } else if (!keep_behind(raw, planes[other], tolerance::fine_cut)) {
            return {};
        }
    }
    return tidied(raw);
}

Flaw flaw_of(const Polyhedron& solid) {
    if (solid.facets.empty())
        return Flaw::empty;
    const Box& box = solid.bounds;
    if (std::max({-box.min.x, -box.min.y, -box.min.z, box.max.x, box.max.y, box.max.z}) >= tolerance::world_extent - 1)
        return Flaw::open;
    const auto is_flat_against = [&](const Facet& facet) {
        return std::ranges::all_of(solid.facets,
                                   [&](const Facet& other) { return side_of(other.winding, facet.plane) == Side::on; });
    };
    return solid.facets.size() < 4 || std::ranges::any_of(solid.facets, is_flat_against) ? Flaw::empty : Flaw::sound;
}

void add_facet(Polyhedron& solid, Facet facet) {
    if (facet.winding.size() < 3)
        return;
    extend(solid.bounds, bounds_of(facet.winding));
    solid.facets.push_back(std::move(facet));
}

}  // namespace

Flaw build_polyhedron(std::span<const Plane> planes, Polyhedron& solid) {
    solid = {};
    solid.facets.reserve(planes.size());
    if (build_if_box(planes, solid))
        return Flaw::sound;
    for (Index i = 0; i < planes.size(); ++i)
        add_facet(solid, {planes[i], facet_winding(planes, i), i});
    const Flaw flaw = flaw_of(solid);
    if (flaw != Flaw::sound)
        solid = {};
    return flaw;
}

Polyhedron box_polyhedron(const Box& box) {
    Polyhedron solid;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        for (const bool upper : {false, true}) {
            Plane plane{{}, upper ? box.max[axis] : -box.min[axis]};
            plane.normal[axis] = upper ? 1 : -1;
            add_facet(solid, {plane, box_side(box, axis, upper)});
        }
    }
    return solid;
}

Side side_of(const Polyhedron& solid, const Plane& plane, double epsilon) {
    unsigned sides = 0;
    for (auto facet = solid.facets.begin(); facet != solid.facets.end() && sides != static_cast<unsigned>(Side::both);
         ++facet)
        sides |= static_cast<unsigned>(side_of(facet->winding, plane, epsilon));
    return static_cast<Side>(sides);
}

Halves split(const Polyhedron& solid, const Plane& plane, Index tag, double epsilon) {
    const Side side = side_of(solid, plane, epsilon);
    if (side != Side::both)
        return side == Side::front ? Halves{solid, {}} : Halves{{}, solid};

    Halves halves;
    Winding cap = square_on(plane);
    for (const Facet& facet : solid.facets) {
        Winding front, back;
        split(facet.winding, plane, front, back, epsilon);
        add_facet(halves.front, {facet.plane, std::move(front), facet.tag});
        add_facet(halves.back, {facet.plane, std::move(back), facet.tag});
        keep_behind(cap, facet.plane, tolerance::fine_cut);
    }
    cap = tidied(cap);
    add_facet(halves.front, {flipped(plane), Winding(cap.rbegin(), cap.rend()), tag});
    add_facet(halves.back, {plane, std::move(cap), tag});
    return halves;
}

double volume(const Polyhedron& solid) {
    const Vec3 apex = centre(solid.bounds);
    double total = 0;
    for (const Facet& facet : solid.facets)
        total -= area(facet.winding) * height_above(facet.plane, apex) / 3;
    return total;
}

std::vector<Vec3> corners_of(const Polyhedron& solid) {
    std::vector<Vec3> corners;
    for (const Facet& facet : solid.facets)
        for (const Vec3& point : facet.winding)
            if (std::ranges::none_of(corners, [&](const Vec3& known) { return coincide(known, point); }))
                corners.push_back(point);
    return corners;
}

}  // namespace levelc::geometry
