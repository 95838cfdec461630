#include "plugins/lunx/batches.hpp"

#include "plugins/lunx/fixed.hpp"

namespace levelc::lunx {
namespace {

constexpr double most_steps = 65535;
constexpr std::uint32_t solid_alpha = 31;

/// Never 0, which draws a wireframe.
std::uint32_t alpha_of(double opacity) {
    return static_cast<std::uint32_t>(std::max(1L, std::lround(opacity * solid_alpha)));
}

/// Front faces only, clipped at the far plane, and drawn however small.
std::uint32_t polygon_attributes(std::uint32_t alpha, Index texture) {
    // The hardware does not blend a translucent pixel over another with the same id.
    const std::uint32_t id = texture % 63 + 1;
    return 0x3080U | alpha << 16U | id << 24U;
}

/// In sixteenths, moved by whole images if they do not fit as they are.
void set_texels(std::span<Vertex> vertices, const Polygon& polygon, const TextureUse& use) {
    for (std::size_t axis = 0; axis < 2; ++axis) {
        const auto sixteenths = [&](const Corner& corner) {
            return std::round(16 * (axis == 0 ? corner.texel.x * use.scale.x : corner.texel.y * use.scale.y));
        };
        const auto [lowest, highest] = std::ranges::minmax_element(polygon.corners, {}, sixteenths);
        const double low = sixteenths(*lowest), high = sixteenths(*highest);
        const double period = 16.0 * (axis == 0 ? use.size.width : use.size.height);
        const double shift = low >= INT16_MIN && high <= INT16_MAX ? 0 : period * std::round((low + high) / 2 / period);
        constexpr double slack = 8;  // rounding the corners may have carried them a little further
        if (!std::isfinite(shift) || low - shift < INT16_MIN - slack || high - shift > INT16_MAX + slack)
            throw Error(polygon.origin, "texel-range",
                        concat("this face spans ", std::ceil((high - low) / 16),
                               " texels, which do not fit between -2048 and 2047; lower mesh.texel_span"));
        for (std::size_t k = 0; k < vertices.size(); ++k)
            vertices[k].texel[axis] = static_cast<std::int16_t>(
                std::clamp<double>(sixteenths(polygon.corners[k]) - shift, INT16_MIN, INT16_MAX));
    }
}

}  // namespace

double vertex_step(Context& context) {
    const double wanted = context.number("lunx.grid") * context.number("transform.scale");
    return std::exp2(std::clamp(std::round(std::log2(wanted)), -12.0, 4.0));
}

void place_grid(lunx_header& header, const Scene& scene, Context& context) {
    const double step = vertex_step(context);
    Box bounds;
    for (const Polygon& polygon : scene.mesh.polygons)
        for (const Corner& corner : polygon.corners)
            if (polygon.drawn)
                extend(bounds, corner.position);
    Vec3 origin;
    for (std::size_t axis = 0; axis < 3 && !is_empty(bounds); ++axis) {
        const double low = std::round(bounds.min[axis] / step), high = std::round(bounds.max[axis] / step);
        if (high - low > most_steps) {
            const double enough = std::exp2(std::ceil(std::log2((high - low) / most_steps))) * step / scene.scale;
            throw Error({context.input().id}, "vertex-range",
                        concat("the level spans ", std::ceil((high - low) * step), " units on ", "XYZ"[axis],
                               ", and 16-bit vertices span ", std::floor(most_steps * step), "; raise lunx.grid to ",
                               enough, enough * scene.scale > 16 ? " and lower transform.scale" : ""));
        }
        // Where it can, the origin keeps round coordinates round, since those take one word.
        origin[axis] = step * std::clamp(64 * std::round((low + high) / 128), high - INT16_MAX, low - INT16_MIN);
    }
    header.origin = fixed_point(origin, {context.input().id});
    header.vertex_shift = static_cast<std::uint32_t>(std::ilogb(step * LUNX_ONE));
}

Batcher::Batcher(Level& level, const Scene& scene, std::vector<TextureUse> uses, Context& context)
    : level_(level),
      scene_(scene),
      uses_(std::move(uses)),
      curve_(gamma_curve(context)),
      translucent_alpha_(alpha_of(context.number("lunx.opacity"))) {}

lunx_range Batcher::add(std::span<const Index> polygons, Box& bounds) {
    std::map<std::pair<Index, std::uint32_t>, std::vector<Piece>> groups;
    for (const Index index : polygons) {
        const Polygon& polygon = scene_.mesh.polygons[index];
        const std::uint32_t alpha = polygon.look == Look::translucent ? translucent_alpha_ : solid_alpha;
        add_pieces(index, groups[{uses_[polygon.material].texture, alpha}], bounds);
    }
    const std::uint32_t first = count_of(level_.batches);
    for (const auto& [key, pieces] : groups) {
        if (pieces.empty())
            continue;
        const auto [texture, alpha] = key;
        level_.batches.push_back({texture, polygon_attributes(alpha, texture), count_of(level_.lists)});
        const Words list = encode_list(join_into_strips(pieces));
        level_.lists.insert(level_.lists.end(), list.begin(), list.end());
    }
    return range_since(first, level_.batches);
}

std::vector<Vertex> Batcher::vertices_of(const Polygon& polygon, Box& bounds) const {
    const double step = std::ldexp(1.0 / LUNX_ONE, static_cast<int>(level_.header.vertex_shift));
    std::vector<Vertex> vertices;
    for (const Corner& corner : polygon.corners) {
        Vertex vertex{.color =
                          to_rgb15(curve_[corner.color.red], curve_[corner.color.green], curve_[corner.color.blue])};
        Vec3 rounded;
        for (std::size_t axis = 0; axis < 3; ++axis) {
            rounded[axis] = std::round(corner.position[axis] / step) * step;
            vertex.position[axis] =
                static_cast<std::int16_t>((rounded[axis] - 1.0 * level_.header.origin.v[axis] / LUNX_ONE) / step);
        }
        extend(bounds, rounded);
        vertices.push_back(vertex);
    }
    set_texels(vertices, polygon, uses_[polygon.material]);
    return vertices;
}

void Batcher::add_pieces(Index polygon, std::vector<Piece>& pieces, Box& bounds) const {
    const Polygon& source = scene_.mesh.polygons[polygon];
    const std::vector<Vertex> vertices = vertices_of(source, bounds);
    if (cut_into_pieces(vertices, source.normal, pieces))
        return;
    for (const Triangle& triangle : std::ranges::equal_range(scene_.mesh.triangles, polygon, {}, &Triangle::polygon)) {
        const auto [a, b, c] = triangle.corners;
        cut_into_pieces(std::array{vertices[a], vertices[b], vertices[c]}, source.normal, pieces);
    }
}

}  // namespace levelc::lunx
