#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::geometry {
namespace {

// Always measured from the end in front, so that two polygons with this edge get the very same point.
Vec3 edge_crossing(const Vec3& in_front, double height, const Vec3& behind, double depth, const Plane& plane) {
    Vec3 point = mix(in_front, behind, height / (height - depth));
    if (std::abs(plane.normal.x) == 1)
        point.x = plane.distance * plane.normal.x;
    else if (std::abs(plane.normal.y) == 1)
        point.y = plane.distance * plane.normal.y;
    else if (std::abs(plane.normal.z) == 1)
        point.z = plane.distance * plane.normal.z;
    return point;
}

template <class ToFront, class ToBack>
void distribute(Points winding, const Plane& plane, double epsilon, ToFront to_front, ToBack to_back) {
    double height = height_above(plane, winding[0]);
    for (std::size_t i = 0; i < winding.size(); ++i) {
        const Vec3& point = winding[i];
        const Vec3& next = winding[i + 1 == winding.size() ? 0 : i + 1];
        const double next_height = height_above(plane, next);
        if (height >= -epsilon)
            to_front(point);
        if (height <= epsilon)
            to_back(point);
        const bool descends = height > epsilon && next_height < -epsilon;
        if (descends || (height < -epsilon && next_height > epsilon)) {
            const Vec3 crossing = descends ? edge_crossing(point, height, next, next_height, plane)
                                           : edge_crossing(next, next_height, point, height, plane);
            to_front(crossing);
            to_back(crossing);
        }
        height = next_height;
    }
}

}  // namespace

Side split(Points winding, const Plane& plane, Winding& front, Winding& back, double epsilon) {
    front.clear();
    back.clear();
    const Side side = side_of(winding, plane, epsilon);
    if (side == Side::front) {
        front.assign(winding.begin(), winding.end());
    } else if (side == Side::back) {
        back.assign(winding.begin(), winding.end());
    } else if (side == Side::both) {
        front.reserve(winding.size() + 1);
        back.reserve(winding.size() + 1);
        distribute(
            winding, plane, epsilon, [&](const Vec3& point) { front.push_back(point); },
            [&](const Vec3& point) { back.push_back(point); });
    }
    return side;
}

bool keep_behind(Winding& winding, const Plane& plane, double epsilon) {
    const Side side = side_of(winding, plane, epsilon);
    if (side == Side::front) {
        winding.clear();
    } else if (side == Side::both) {
        // The result grows behind the original, which saves a second buffer. Each corner adds two at most.
        const std::size_t count = winding.size();
        winding.reserve(3 * count);
        distribute(
            Points(winding.data(), count), plane, epsilon, [](const Vec3&) {},
            [&](const Vec3& point) { winding.push_back(point); });
        winding.erase(winding.begin(), winding.begin() + static_cast<std::ptrdiff_t>(count));
    }
    return !winding.empty();
}

Winding square_on(const Plane& plane, double reach) {
    const std::size_t w = major_axis(plane.normal), u = (w + 1) % 3, v = (w + 2) % 3;
    const double turn = plane.normal[w] > 0 ? reach : -reach;
    Winding square;
    square.reserve(16);
    for (const Vec2 corner : {Vec2{-reach, -turn}, Vec2{reach, -turn}, Vec2{reach, turn}, Vec2{-reach, turn}}) {
        Vec3& point = square.emplace_back();
        point[u] = corner.x;
        point[v] = corner.y;
        point[w] = (plane.distance - plane.normal[u] * corner.x - plane.normal[v] * corner.y) / plane.normal[w];
    }
    return square;
}

Vec3 vector_area(Points winding) {
    Vec3 twice;
    for (std::size_t i = 2; i < winding.size(); ++i)
        twice += cross(winding[i - 1] - winding[0], winding[i] - winding[0]);
    return twice * 0.5;
}

double perimeter(Points winding) {
    double total = 0;
    for (std::size_t i = 0; i < winding.size(); ++i)
        total += length(winding[(i + 1) % winding.size()] - winding[i]);
    return total;
}

Vec3 middle(Points points) {
    Vec3 sum;
    for (const Vec3& point : points)
        sum += point;
    return points.empty() ? sum : sum / static_cast<double>(points.size());
}

}  // namespace levelc::geometry
