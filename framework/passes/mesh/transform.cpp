#include "framework/passes/mesh/transform.hpp"

#include "framework/passes/mesh/rounding.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

struct Transform {
    double scale;
    UpAxis up;
};

// Adding zero turns -0 into 0.
void turn(Vec3& direction, Transform to) { direction = with_up(direction, to.up) + Vec3{}; }
void move(Vec3& point, Transform to) { point = with_up(point, to.up) * to.scale + Vec3{}; }

void move(Plane& plane, Transform to) {
    turn(plane.normal, to);
    plane.distance *= to.scale;
}

void move(Box& box, Transform to) {
    if (is_empty(box))
        return;
    for (Vec3 corner : {std::exchange(box.min, Box{}.min), std::exchange(box.max, Box{}.max)}) {
        move(corner, to);
        extend(box, corner);
    }
}

void move(BrushFace& face, Transform to) {
    for (Vec3& point : face.points)
        move(point, to);
    for (TextureAxis* axis : {&face.projection.u, &face.projection.v}) {
        turn(axis->direction, to);
        axis->scale = (axis->scale == 0 ? 1 : axis->scale) * to.scale;
    }
}

void move(Entity& entity, Transform to) {
    if (auto origin = vector_of(entity, "origin")) {
        move(*origin, to);
        set_property(entity, "origin", to_text(*origin));
    }
    if (entity.pivot)
        move(*entity.pivot, to);
}

void move(Mesh& mesh, Transform to, double grid) {
    for (Polygon& polygon : mesh.polygons) {
        turn(polygon.normal, to);
        for (Corner& corner : polygon.corners) {
            move(corner.position, to);
            if (grid > 0)
                corner.position = on_grid(corner.position, grid);
        }
    }
    for (Clip& clip : mesh.clips)
        for (std::vector<Vec3>& frame : clip.frames)
            for (Vec3& point : frame)
                move(point, to);
}

void move(Hull& hull, Transform to) {
    for (Plane& plane : hull.planes)
        move(plane, to);
    for (Vec3& corner : hull.corners)
        move(corner, to);
    move(hull.bounds, to);
}

/// The model is turned and scaled too, so each axis is named after the model's axis that it now multiplies.
void move(PlacedModel& prop, Transform to) {
    move(prop.position, to);
    if (to.up == UpAxis::y)
        prop.axes = {prop.axes[0], prop.axes[2], -prop.axes[1]};
    for (Vec3& axis : prop.axes)
        turn(axis, to);
}

/// The spacing stays positive, so with Y up the probes are put in a new order.
void move(LightProbeGrid& grid, Transform to) {
    if (grid.probes.empty())
        return;
    if (to.up == UpAxis::y) {
        const auto [columns, rows, layers] = grid.counts;
        const std::vector<LightProbe> old = std::exchange(grid.probes, {});
        for (std::size_t row = rows; row-- > 0;)
            for (std::size_t layer = 0; layer < layers; ++layer)
                for (std::size_t column = 0; column < columns; ++column)
                    grid.probes.push_back(old[(layer * rows + row) * columns + column]);
        grid.origin.y += grid.spacing.y * (rows - 1);
        std::swap(grid.spacing.y, grid.spacing.z);
        grid.counts = {columns, layers, rows};
    }
    move(grid.origin, to);
    grid.spacing = grid.spacing * to.scale;
    for (LightProbe& probe : grid.probes)
        turn(probe.direction, to);
}

void move(Lighting& light, Transform to) {
    for (LitFace& face : light.faces)
        for (LitCorner& corner : face.corners)
            move(corner.position, to);
    move(light.grid, to);
}

/// The movers' stops stay as they are.
void move(Behaviour& behaviour, Transform to) {
    for (PlayerStart& start : behaviour.starts)
        move(start.position, to);
    for (Lamp& lamp : behaviour.lamps) {
        move(lamp.position, to);
        lamp.fade /= to.scale;
        lamp.nearest *= to.scale;
        if (lamp.beam)
            lamp.beam = with_up(*lamp.beam, to.up);
    }
    for (Sun& sun : behaviour.suns)
        sun.direction = with_up(sun.direction, to.up);
}

}  // namespace

void transform_scene(Scene& scene, double scale, UpAxis up, double grid) {
    if (scale == 1 && up == UpAxis::z)
        return;
    const Transform to{scale, up};
    for (Entity& entity : scene.entities)
        move(entity, to);
    for (Brush& brush : scene.brushes)
        for (BrushFace& face : brush.faces)
            move(face, to);
    move(scene.mesh, to, grid);
    for (Mesh& mesh : scene.debug_meshes)
        move(mesh, to, grid);
    for (Mesh& model : scene.models)
        move(model, to, 0);  // a prop may magnify it, and any rounding with it
    for (PlacedModel& prop : scene.props)
        move(prop, to);
    for (Vec3& point : scene.leak_trail)
        move(point, to);
    move(scene.light, to);
    move(scene.behaviour, to);
    for (Record& record : scene.records) {
        move(record.position, to);
        move(record.bounds, to);
    }
    for (Hull& hull : scene.hulls)
        move(hull, to);
    for (Cell& cell : scene.cells)
        move(cell.bounds, to);
    for (CellNode& node : scene.cell_tree)
        move(node.plane, to);
    scene.scale = scale;
    scene.up = up;
}

}  // namespace levelc::passes
