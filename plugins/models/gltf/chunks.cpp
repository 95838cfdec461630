// The faces are halved again and again across their longest extent. But a batch that is cut in two costs one more draw
// call, which is dearer than drawing a few triangles too many. So a small batch that lies on both sides of a cut stays
// whole, in a chunk that spans both halves:
//
//     +-----------------------+       The floor is large, and is cut. The lamps are on both sides, and stay together.
//     |  lamp     :     lamp  |       The sign is on one side only, and goes with it.
//     |  sign     :           |
//     |  floor floor floor    |
//     +-----------------------+
#include "plugins/models/gltf/chunks.hpp"

#include <levelc/entity.hpp>

#include <deque>
#include <set>

namespace levelc::gltf {
namespace {

/// Of a batch that is worth cutting.
constexpr std::size_t least_triangles = 320;

Vec3 middle_of(const model::Face& face) {
    Box box;
    for (const Corner& corner : face.polygon->corners)
        extend(box, corner.position);
    return centre(box);
}

struct Cut {
    std::size_t axis = 0;
    double at = 0;
};

Cut median_cut(const model::Object& part) {
    std::vector<Vec3> middles;
    Box box;
    for (const model::Batch& batch : part.batches)
        for (const model::Face& face : batch.faces)
            extend(box, middles.emplace_back(middle_of(face)));
    const Vec3 size = box.max - box.min;
    const std::size_t axis = size.x >= std::max(size.y, size.z) ? 0 : size.y >= size.z ? 1 : 2;
    const auto median = middles.begin() + std::ssize(middles) / 2;
    std::ranges::nth_element(middles, median, {}, [&](const Vec3& middle) { return middle[axis]; });
    return {axis, (*median)[axis]};
}

/// What lies below the cut, what lies above it, and what stays whole.
std::array<model::Object, 3> parts_of(const model::Object& part, const Cut& cut) {
    std::array<model::Object, 3> parts;
    for (const model::Batch& batch : part.batches) {
        std::array<model::Batch, 2> halves{{{.paint = batch.paint}, {.paint = batch.paint}}};
        for (const model::Face& face : batch.faces) {
            model::Batch& half = halves[middle_of(face)[cut.axis] < cut.at ? 0 : 1];
            half.faces.push_back(face);
            half.corner_count += face.polygon->corners.size();
            half.triangle_count += face.triangles.size();
        }
        if (batch.triangle_count < least_triangles && !halves[0].faces.empty() && !halves[1].faces.empty()) {
            parts[2].batches.push_back(batch);
            continue;
        }
        for (std::size_t side = 0; side < 2; ++side)
            if (!halves[side].faces.empty())
                parts[side].batches.push_back(std::move(halves[side]));
    }
    return parts;
}

std::size_t triangles_in(const model::Object& part) {
    std::size_t count = 0;
    for (const model::Batch& batch : part.batches)
        count += batch.triangle_count;
    return count;
}

/// Holds an entity's faces wherever its keys can take them.
Box reach_of(const model::Object& object, const Scene& scene) {
    Box built;
    for (const model::Batch& batch : object.batches)
        for (const model::Face& face : batch.faces)
            for (const Corner& corner : face.polygon->corners)
                extend(built, corner.position);
    const auto mover = std::ranges::find(scene.behaviour.movers, object.entity, &Mover::entity);
    if (mover == scene.behaviour.movers.end())
        return built;
    if (std::ranges::any_of(mover->stops, [&](const MoverStop& stop) { return stop.angles != mover->built_angles; })) {
        const Vec3 pivot = scene.entities[object.entity].pivot.value_or(centre(built));
        built = padded({pivot, pivot}, length(centre(built) - pivot) + length(built.max - built.min) / 2);
    }
    Box reach = built;
    for (const MoverStop& stop : mover->stops) {
        const Vec3 offset = with_up(stop.offset, scene.up) * scene.scale;
        extend(reach, Box{built.min + offset, built.max + offset});
    }
    return reach;
}

void add_cells_touching(const Box& box, const Scene& scene, std::set<Index>& cells) {
    const Vec3 half = (box.max - box.min) / 2;
    for (std::vector<Index> open{0}; !open.empty();) {
        const CellNode& node = scene.cell_tree[open.back()];
        open.pop_back();
        if (node.front == none) {
            if (node.cell != none)
                cells.insert(node.cell);
            continue;
        }
        const Vec3& normal = node.plane.normal;
        const double height = height_above(node.plane, centre(box)),
                     radius = dot({std::abs(normal.x), std::abs(normal.y), std::abs(normal.z)}, half);
        if (height >= -radius)
            open.push_back(node.front);
        if (height <= radius)
            open.push_back(node.back);
    }
}

/// Only the static world's faces know their cells.
std::set<Index> cells_of(const model::Object& object, const Scene& scene) {
    std::set<Index> cells;
    for (const model::Batch& batch : object.batches)
        for (const model::Face& face : batch.faces)
            cells.insert(face.polygon->cell);
    if (cells.erase(none) > 0)
        add_cells_touching(padded(reach_of(object, scene), scene.scale), scene, cells);
    return cells;
}

void write_cell_tree(JsonWriter& json, const Scene& scene) {
    for (const CellNode& node : scene.cell_tree) {
        json.open('{');
        if (node.front != none) {
            const Vec3 normal = model::with_y_up(node.plane.normal, scene.up);
            json.key("plane").open('[');
            for (const double part : {normal.x, normal.y, normal.z, node.plane.distance})
                json.value(static_cast<float>(part) + 0.0F);
            json.close().field("front", node.front).field("back", node.back);
        } else if (node.cell != none) {
            json.field("cell", node.cell);
        }
        json.close();
    }
}

}  // namespace

std::vector<model::Object> chunks_of(const model::Object& whole, std::size_t most) {
    std::vector<model::Object> chunks;
    for (std::deque<model::Object> open{whole}; !open.empty(); open.pop_front()) {
        const bool may_cut =
            chunks.size() + open.size() + 2 <= most && triangles_in(open.front()) >= 2 * least_triangles;
        auto [below, above, spanning] =
            may_cut ? parts_of(open.front(), median_cut(open.front())) : std::array<model::Object, 3>();
        if (below.batches.empty() || above.batches.empty()) {
            chunks.push_back(std::move(open.front()));
            continue;
        }
        open.push_back(std::move(below));
        open.push_back(std::move(above));
        if (!spanning.batches.empty())
            chunks.push_back(std::move(spanning));
    }
    return chunks;
}

void add_cells(Document& document, const Scene& scene, std::span<const DrawnNode> nodes) {
    if (scene.cells.empty() || scene.cell_tree.empty())
        return;
    std::vector<std::vector<Index>> nodes_in(scene.cells.size());
    for (const auto& [node, object] : nodes)
        for (const Index cell : cells_of(*object, scene))
            nodes_in[cell].push_back(node);

    JsonWriter cells, tree;
    cells.open('[');
    for (std::size_t i = 0; i < scene.cells.size(); ++i) {
        write_indices(cells.open('{'), "nodes", nodes_in[i]);
        write_indices(cells, "visible", scene.cells[i].visible);
        cells.close();
    }
    write_cell_tree(tree.open('['), scene);
    document.extras["cells"] = cells.close().text();
    document.extras["cell_tree"] = tree.close().text();
}

}  // namespace levelc::gltf
