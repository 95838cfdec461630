#include "framework/geometry/scratch.hpp"

#include <levelc/geometry/partition.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/winding.hpp>

namespace levelc::geometry {
namespace {

// Always measured from the end in front, so that two polygons with this edge get the very same point.
inline Vec3 edge_crossing(const Vec3& in_front, double height, const Vec3& behind, double depth, const Plane& plane) {
    Vec3 point = mix(in_front, behind, height / (height - depth));
    if (std::abs(plane.normal.x) == 1)
        point.x = plane.distance * plane.normal.x;
    else if (std::abs(plane.normal.y) == 1)
        point.y = plane.distance * plane.normal.y;
    else if (std::abs(plane.normal.z) == 1)
        point.z = plane.distance * plane.normal.z;
    return point;
}

struct Parts {
    Points front, back;
};

/// A stack of buffers, of which the first `lent` are in use.
struct SplitBuffers {
    std::vector<Winding> buffers = std::vector<Winding>(1);
    std::size_t lent = 0;
};
thread_local auto& split_buffers = scratch<SplitBuffers>();

/// The parts are in the first buffer that is not lent, so they last until this thread's next call.
Parts parts_on_each_side(Points winding, const Plane& plane, double epsilon) {
    SplitBuffers& stack = split_buffers;
    Winding& buffer = stack.buffers[stack.lent];
    const std::size_t most = 2 * winding.size() + 1;
    if (buffer.size() < 2 * most)
        buffer.resize(2 * most);
    Vec3 *const first_front = buffer.data(), *const first_back = first_front + most;
    Vec3 *front = first_front, *back = first_back;

    double height = height_above(plane, winding[0]);
    for (std::size_t i = 0; i < winding.size(); ++i) {
        const Vec3& point = winding[i];
        const Vec3& next = winding[i + 1 == winding.size() ? 0 : i + 1];
        const double next_height = height_above(plane, next);
        // Storing first and then advancing or not avoids branches that cannot be predicted.
        *front = *back = point;
        front += height >= -epsilon ? 1 : 0;
        back += height <= epsilon ? 1 : 0;
        if (std::max(height, next_height) > epsilon && std::min(height, next_height) < -epsilon)
            *front++ = *back++ = height > 0 ? edge_crossing(point, height, next, next_height, plane)
                                            : edge_crossing(next, next_height, point, height, plane);
        height = next_height;
    }
    return {{first_front, front}, {first_back, back}};
}

}  // namespace

LentHalves::LentHalves(Points polygon, const Plane& plane, double epsilon) {
    const Parts parts = parts_on_each_side(polygon, plane, epsilon);
    front_ = parts.front;
    back_ = parts.back;
    SplitBuffers& stack = split_buffers;
    if (stack.lent + 1 == stack.buffers.size())
        stack.buffers.emplace_back();
    ++stack.lent;
}

LentHalves::~LentHalves() { --split_buffers.lent; }

Side split(Points winding, const Plane& plane, Winding& front, Winding& back, double epsilon) {
    const Side side = side_of(winding, plane, epsilon);
    const Parts parts = side == Side::both
                            ? parts_on_each_side(winding, plane, epsilon)
                            : Parts{side == Side::front ? winding : Points(), side == Side::back ? winding : Points()};
    front.assign(parts.front.begin(), parts.front.end());
    back.assign(parts.back.begin(), parts.back.end());
    return side;
}

bool keep_behind(Winding& winding, const Plane& plane, double epsilon) {
    const Side side = side_of(winding, plane, epsilon);
    if (side == Side::front) {
        winding.clear();
    } else if (side == Side::both) {
        const Points back = parts_on_each_side(winding, plane, epsilon).back;
        winding.assign(back.begin(), back.end());
    }
    return !winding.empty();
}

Winding square_on(const Plane& plane, double reach) {
    const std::size_t w = major_axis(plane.normal), u = (w + 1) % 3, v = (w + 2) % 3;
    const double turn = plane.normal[w] > 0 ? reach : -reach;
    Winding square;
    square.reserve(8);  // callers go on to cut it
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
        total += length(winding[i + 1 == winding.size() ? 0 : i + 1] - winding[i]);
    return total;
}

Vec3 middle(Points points) {
    Vec3 sum;
    for (const Vec3& point : points)
        sum += point;
    return points.empty() ? sum : sum / static_cast<double>(points.size());
}

}  // namespace levelc::geometry
