#include "plugins/ds/compiler/batches.hpp"

#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/geometry/normals.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::lunx {
namespace {

constexpr double most_steps = 65535;

/// Smaller batches hide more, but each costs the DS about as much time as three faces.
constexpr std::size_t pieces_in_a_batch = 12;

// The fields of POLYGON_ATTR.
constexpr std::uint32_t light_3 = 1U << 3U, fogged = 1U << 15U;
constexpr std::uint32_t alpha_shift = 16, solid_alpha = 31;

std::uint32_t shift_for(double step) { return static_cast<std::uint32_t>(std::ilogb(step * LUNX_ONE)); }
double step_for(std::uint32_t shift) { return std::ldexp(1.0 / LUNX_ONE, static_cast<int>(shift)); }

Box drawn_bounds(const Mesh& mesh) {
    Box bounds;
    for (const Polygon& polygon : mesh.polygons)
        for (const Corner& corner : polygon.corners)
            if (polygon.drawn)
                extend(bounds, corner.position);
    return bounds;
}

std::vector<std::vector<std::uint32_t>> packed_normals(const Mesh& mesh) {
    constexpr double sharpest_smooth_edge = 89;  // degrees
    std::vector<geometry::Smoothing> smoothing;
    smoothing.reserve(mesh.polygons.size());
    for (const Polygon& polygon : mesh.polygons)
        smoothing.push_back({polygon.smooth ? sharpest_smooth_edge : 0});
    const std::vector<Vec3> normals = geometry::corner_normals(mesh.polygons, smoothing);
    std::vector<std::vector<std::uint32_t>> packed(mesh.polygons.size());
    for (std::size_t i = 0, next = 0; i < packed.size(); ++i)
        while (packed[i].size() < mesh.polygons[i].corners.size())
            packed[i].push_back(packed_normal(normals[next++]));
    return packed;
}

struct CutPolygon {
    Index polygon = 0;
    Vec3 centre{};
    std::vector<Piece> pieces{};
};

/// Halves the polygons across their widest extent until each cluster has few pieces, or only one polygon.
void add_clusters(std::span<CutPolygon> polygons, std::size_t most_pieces,
                  std::vector<std::span<CutPolygon>>& clusters) {
    std::size_t pieces = 0;
    Box centres;
    for (const CutPolygon& polygon : polygons) {
        pieces += polygon.pieces.size();
        extend(centres, polygon.centre);
    }
    if (pieces <= most_pieces || polygons.size() == 1) {
        clusters.push_back(polygons);
        return;
    }
    const std::size_t axis = geometry::major_axis(centres.max - centres.min);
    std::ranges::stable_sort(polygons, {}, [&](const CutPolygon& polygon) { return polygon.centre[axis]; });
    add_clusters(polygons.first(polygons.size() / 2), most_pieces, clusters);
    add_clusters(polygons.subspan(polygons.size() / 2), most_pieces, clusters);
}

/// `sources` has each piece's polygon.
void append_batch(PendingBatches& pending, PendingBatches::Batch batch, std::span<const Piece> pieces,
                  std::span<const Index> sources) {
    if (pieces.empty())
        return;
    std::vector<std::size_t> order;
    batch.list = encode_list(join_into_strips(pieces, &order));
    batch.face_sources.reserve(order.size());
    for (const std::size_t piece : order)
        batch.face_sources.push_back(sources[piece]);
    pending.batches.push_back(std::move(batch));
}

Vec3 centre_of(const Polygon& polygon) {
    Box bounds;
    for (const Corner& corner : polygon.corners)
        extend(bounds, corner.position);
    return centre(bounds);
}

}  // namespace

void place_grid(lunx_header& header, const Scene& scene, const DsOptions& options, Diagnostics& diagnostics,
                Diagnostics& faults) {
    const Box bounds = drawn_bounds(scene.mesh);
    double step = options.step;
    const auto steps_along = [&](std::size_t axis) {
        return is_empty(bounds) ? 0 : std::round(bounds.max[axis] / step) - std::round(bounds.min[axis] / step);
    };
    const std::size_t widest = std::ranges::max({0U, 1U, 2U}, {}, steps_along);
    while (steps_along(widest) > most_steps && std::isfinite(step))
        step *= 2;
    const std::string span =
        concat("the level spans ", std::ceil(bounds.max[widest] - bounds.min[widest]), " units on ", "XYZ"[widest],
               ", and 16-bit vertices span ", std::floor(most_steps * options.step));
    if (step != options.step && options.may_coarsen)
        diagnostics.note({options.input}, "coarser-grid", concat(span, ", so lunx.grid is ", step / scene.scale));
    else if (step != options.step)
        faults.report({Severity::error,
                       {options.input},
                       "vertex-range",
                       concat(span, "; raise lunx.grid to ", step / scene.scale, ", or leave it at auto")});
    fixed_box(bounds, {options.input});  // throws if no grid can reach them
    Vec3 origin;
    for (std::size_t axis = 0; axis < 3 && !is_empty(bounds); ++axis) {
        const double low = std::round(bounds.min[axis] / step), high = std::round(bounds.max[axis] / step);
        // Where it can, the origin keeps round coordinates round, since those take one word.
        origin[axis] =
            step * std::min(std::max(64 * std::round((low + high) / 128), high - INT16_MAX), low - INT16_MIN);
    }
    header.origin = fixed_point(origin, {options.input});
    header.vertex_shift = shift_for(step);
}

std::vector<lunx_sphere> spheres_of(const lunx_level& level) {
    std::vector<lunx_sphere> spheres;
    for (const lunx_batch& batch : std::span(level.batches, lunx_count(&level, LUNX_BATCHES))) {
        std::vector<Vec3> points;
        Box bounds;
        for (const Primitive& primitive : primitives_of(level, batch))
            for (const Vertex& vertex : primitive.vertices)
                extend(bounds, points.emplace_back(
                                   Vec3{1.0 * vertex.position[0], 1.0 * vertex.position[1], 1.0 * vertex.position[2]}));
        const Vec3 exact = centre(bounds), middle{std::floor(exact.x), std::floor(exact.y), std::floor(exact.z)};
        double radius = 0;
        for (const Vec3& point : points)
            radius = std::max(radius, std::ceil(length(point - middle)));
        const auto field = [](double value) { return static_cast<std::uint32_t>(std::lround(value)) & 0xFFFFU; };
        spheres.push_back({field(middle.x) | field(middle.y) << 16U, field(middle.z) | field(radius) << 16U});
    }
    return spheres;
}

std::uint32_t plain_attributes(Index texture) {
    constexpr std::uint32_t front_only_clipped_however_small = 0x3080;
    // The hardware does not blend a translucent pixel over another with the same id.
    const std::uint32_t id = texture % 63 + 1;
    return front_only_clipped_however_small | solid_alpha << alpha_shift | id << 24U;
}

Batcher::Batcher(Level& level, const Pictures& pictures, std::span<const TextureFit> fits, const DsOptions& options,
                 Diagnostics& faults)
    : level_(level), pictures_(pictures), fits_(fits), opacity_(options.opacity), faults_(faults) {}

PendingBatches Batcher::batches_of(const Mesh& mesh, std::span<const Index> polygons) const {
    return batches_of(mesh, polygons, {from_fixed(level_.header.origin), step_for(level_.header.vertex_shift)});
}

lunx_range Batcher::add(PendingBatches& pending) {
    const std::uint32_t first = count_of(level_.batches);
    for (const PendingBatches::Batch& batch : pending.batches) {
        level_.batches.push_back({batch.texture, batch.attributes, append_words(level_.lists, batch.list).first});
        face_sources.insert(face_sources.end(), batch.face_sources.begin(), batch.face_sources.end());
    }
    pending.faults.forward_to(faults_);
    return range_since(first, level_.batches);
}

Batcher::Layout Batcher::layout_of(const Mesh& model) const {
    const lunx_box reach =
        fixed_box(drawn_bounds(model), model.polygons.empty() ? SourcePos{} : model.polygons[0].origin);
    // Models are small and seen close, so their grid is finer than the level's where their size allows.
    std::uint32_t shift = std::max(level_.header.vertex_shift, 4U) - 4;
    for (std::size_t axis = 0; axis < 3; ++axis)
        while (std::max(-reach.min.v[axis], reach.max.v[axis]) >> shift >= INT16_MAX)
            ++shift;
    Layout layout{.step = step_for(shift), .is_level = false};
    if (!model.colored)
        layout.normals = packed_normals(model);
    return layout;
}

lunx_mesh Batcher::add_mesh(const Mesh& mesh) {
    const Layout layout = layout_of(mesh);
    std::vector<Index> drawn;
    for (Index i = 0; i < mesh.polygons.size(); ++i)
        if (mesh.polygons[i].drawn)
            drawn.push_back(i);
    PendingBatches pending = batches_of(mesh, drawn, layout);
    const lunx_range batches = add(pending);
    return {fixed_box(pending.bounds, {}), shift_for(layout.step), batches};
}

std::vector<Piece> Batcher::triangles_in(const lunx_batch& batch, const Mesh& mesh,
                                         const std::vector<std::vector<std::uint32_t>>& marks) const {
    const Layout layout = layout_of(mesh);
    std::vector<Piece> pieces;
    PendingBatches said_before;
    for (const auto& [index, corners] : mesh.triangles) {
        const Polygon& polygon = mesh.polygons[index];
        if (pictures_.of_material[polygon.material] != batch.texture ||
            attributes_of(polygon, layout) != batch.attributes)
            continue;
        std::vector<Vertex> v = vertices_of(mesh, index, layout, said_before);
        for (std::size_t k = 0; k < v.size(); ++k)
            v[k].normal = marks[index][k];
        cut_into_pieces(std::array{v[corners[0]], v[corners[1]], v[corners[2]]}, polygon.normal, pieces);
    }
    return pieces;
}

void Batcher::add_batch(Index texture, std::uint32_t attributes, std::span<const Piece> pieces) {
    PendingBatches pending;
    append_batch(pending, {texture, attributes}, pieces, std::vector(pieces.size(), none));
    add(pending);
}

PendingBatches Batcher::batches_of(const Mesh& mesh, std::span<const Index> polygons, const Layout& layout) const {
    PendingBatches pending;
    std::map<std::tuple<bool, Index, std::uint32_t>, std::vector<CutPolygon>> groups;  // is no sky, texture, attributes
    for (const Index index : polygons) {
        const Polygon& polygon = mesh.polygons[index];
        const std::uint32_t attributes = attributes_of(polygon, layout);
        groups[{(attributes & LUNX_POLYGON_ID) != 0, pictures_.of_material[polygon.material], attributes}].push_back(
            {index, centre_of(polygon), pieces_of(mesh, index, layout, pending)});
    }
    for (auto& [key, group] : groups) {
        const auto& [is_no_sky, texture, attributes] = key;
        std::vector<std::span<CutPolygon>> clusters;
        add_clusters(group, layout.is_level && is_no_sky ? pieces_in_a_batch : SIZE_MAX, clusters);
        for (const std::span<CutPolygon> cluster : clusters) {
            std::vector<Piece> pieces;
            std::vector<Index> sources;
            for (const CutPolygon& each : cluster) {
                pieces.insert(pieces.end(), each.pieces.begin(), each.pieces.end());
                sources.resize(pieces.size(), layout.is_level ? each.polygon : none);
            }
            append_batch(pending, {texture, attributes}, pieces, sources);
        }
    }
    return pending;
}

std::vector<Piece> Batcher::pieces_of(const Mesh& mesh, Index index, const Layout& layout,
                                      PendingBatches& pending) const {
    const Vec3& normal = mesh.polygons[index].normal;
    const std::vector<Vertex> v = vertices_of(mesh, index, layout, pending);
    std::vector<Piece> pieces;
    if (!cut_into_pieces(v, normal, pieces))
        for (const Triangle& t : std::ranges::equal_range(mesh.triangles, index, {}, &Triangle::polygon))
            cut_into_pieces(std::array{v[t.corners[0]], v[t.corners[1]], v[t.corners[2]]}, normal, pieces);
    return pieces;
}

std::uint32_t Batcher::attributes_of(const Polygon& polygon, const Layout& layout) const {
    const Index texture = pictures_.of_material[polygon.material];
    std::uint32_t attributes = plain_attributes(texture);
    if (polygon.look == Look::translucent) {
        const double opacity = polygon.opacity < 1 ? polygon.opacity : opacity_;
        const auto alpha =
            static_cast<std::uint32_t>(std::max(1L, std::lround(opacity * solid_alpha)));  // 0 is a wireframe
        attributes = (attributes & ~(solid_alpha << alpha_shift)) | alpha << alpha_shift;
    }
    if (layout.is_level && polygon.look == Look::sky && pictures_.list[texture].sky != none)
        attributes &= ~LUNX_POLYGON_ID;
    const bool has_fog = !level_.atmosphere.empty() && level_.atmosphere[0].fog_control != 0;
    // A file with only models is drawn among other levels, which may have fog.
    const auto is_empty = [](const lunx_cell& cell) { return cell.batches.count == 0; };
    const bool is_for_other_levels = !layout.is_level && std::ranges::all_of(level_.cells, is_empty);
    return attributes | (has_fog || is_for_other_levels ? fogged : 0) | (layout.normals.empty() ? 0 : light_3);
}

std::vector<Vertex> Batcher::vertices_of(const Mesh& mesh, Index index, const Layout& layout,
                                         PendingBatches& pending) const {
    const Polygon& polygon = mesh.polygons[index];
    std::vector<Vertex> vertices;
    vertices.reserve(polygon.corners.size());
    for (const Corner& corner : polygon.corners) {
        Vertex vertex{.color = to_rgb15(corner.color.red, corner.color.green, corner.color.blue),
                      .normal = layout.normals.empty() ? 0 : layout.normals[index][vertices.size()]};
        Vec3 rounded;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            rounded[axis] = std::round(corner.position[axis] / layout.step) * layout.step;
            vertex.position[axis] = static_cast<std::int16_t>(
                std::clamp<double>((rounded[axis] - layout.origin[axis]) / layout.step, INT16_MIN, INT16_MAX));
        }
        extend(pending.bounds, rounded);
        vertices.push_back(vertex);
    }
    set_texels(vertices, polygon, pending.faults);
    return vertices;
}

/// In sixteenths, moved by whole images if they do not fit as they are.
void Batcher::set_texels(std::span<Vertex> vertices, const Polygon& polygon, Diagnostics& faults) const {
    const Index texture = pictures_.of_material[polygon.material];
    const TextureFit& fit = fits_[texture];
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const double scale = axis == 0 ? fit.repeat.x / fit.source.width : fit.repeat.y / fit.source.height;
        const auto sixteenths = [&](const Corner& corner) {
            return std::round(16 * scale * (axis == 0 ? corner.texel.x : corner.texel.y));
        };
        const auto [lowest, highest] = std::ranges::minmax_element(polygon.corners, {}, sixteenths);
        const double low = sixteenths(*lowest), high = sixteenths(*highest), sway = level_.surfaces[texture].sway;
        const double period = 16.0 * (axis == 0 ? fit.size.width : fit.size.height);
        const bool fits = low - sway >= INT16_MIN && high + sway <= INT16_MAX;
        const double shift = fits ? 0 : period * std::round((low + high) / 2 / period);
        constexpr double slack = 8;  // rounding the corners may have carried them a little further
        if (!std::isfinite(shift) || low - shift < INT16_MIN - slack || high - shift > INT16_MAX + slack) {
            faults.report({Severity::error, polygon.origin, "texel-range",
                           concat("this face spans ", std::ceil((high - low) / 16),
                                  " texels, which do not fit between -2048 and 2047; lower mesh.texel_span")});
            return;
        }
        for (std::size_t k = 0; k < vertices.size(); ++k)
            vertices[k].texel[axis] = static_cast<std::int16_t>(
                std::clamp<double>(sixteenths(polygon.corners[k]) - shift, INT16_MIN, INT16_MAX));
    }
}

}  // namespace levelc::lunx
