#include "plugins/models/model_reader/cuts.hpp"

#include <tuple>

namespace levelc::model_reader {
namespace {

Vertex between(const Vertex& a, const Vertex& b, double share) {
    const auto blend = [&](double from, double to) {
        return static_cast<std::uint8_t>(std::lround(from + (to - from) * share));
    };
    return {mix(a.position, b.position, share),
            mix(a.normal, b.normal, share),
            mix(a.uv, b.uv, share),
            {blend(a.color.red, b.color.red), blend(a.color.green, b.color.green), blend(a.color.blue, b.color.blue),
             blend(a.color.alpha, b.color.alpha)}};
}

/// The part where `height(vertex)` is not negative. An edge is always measured from the same one of its ends, so that
/// the pieces on both its sides get exactly the same new corner.
template <class Height>
Piece part_above(const Piece& piece, const Height& height) {
    const auto place = [](const Vertex& v) { return std::tuple(v.position.x, v.position.y, v.position.z); };
    Piece part;
    for (std::size_t i = 0; i < piece.size(); ++i) {
        const Vertex *from = &piece[i], *to = &piece[(i + 1) % piece.size()];
        if (height(*from) >= 0)
            part.push_back(*from);
        if (place(*to) < place(*from))
            std::swap(from, to);
        if (const double a = height(*from), b = height(*to); a * b < 0 && std::isfinite(a - b))
            part.push_back(between(*from, *to, a / (a - b)));
    }
    return part;
}

}  // namespace

void clamp_image(std::vector<Piece>& pieces, double Vec2::* axis, double texels) {
    const double half_texel = 0.5 / texels;
    std::vector<Piece> result;
    for (Piece& piece : pieces) {
        for (const double edge : {0.0, 1.0}) {
            const auto beyond = [&](const Vertex& vertex) { return (vertex.uv.*axis - edge) * (edge == 0 ? -1 : 1); };
            if (std::ranges::none_of(piece, [&](const Vertex& vertex) { return beyond(vertex) > half_texel / 8; }))
                continue;
            for (Vertex& vertex : result.emplace_back(part_above(piece, beyond)))
                vertex.uv.*axis = std::abs(edge - half_texel);
            piece = part_above(piece, [&](const Vertex& vertex) { return -beyond(vertex); });
        }
        for (Vertex& vertex : result.emplace_back(std::move(piece)))
            vertex.uv.*axis = std::clamp(vertex.uv.*axis, 0.0, 1.0);
    }
    pieces = std::move(result);
}

Piece with_alpha_from(const Piece& piece, double least) {
    return part_above(piece, [&](const Vertex& vertex) { return vertex.color.alpha - least; });
}

}  // namespace levelc::model_reader
