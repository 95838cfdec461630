// The DS counts a quad as one polygon, and lets a strip share two vertices with the polygon before. So an outline is
// cut into as many quads as it can be, ear by ear, each next to the last:
//
//     1---2---3          Pieces are then chained greedily: from each one that is left, the longest run across
//     |   |   |          opposite edges becomes a strip. Two pieces join only where both vertices of the edge are
//     0---5---4          equal in position, texel and colour, so a strip draws exactly what its pieces would.
//
// The hardware takes a polygon's facing from its first three vertices, so no piece may start with three in a line.
#include "formats/lunx/primitives.hpp"

#include <algorithm>
#include <map>
#include <memory_resource>

namespace levelc::lunx {
namespace {

Vec3 point_of(const Vertex& vertex) {
    return {1.0 * vertex.position[0], 1.0 * vertex.position[1], 1.0 * vertex.position[2]};
}

/// The normal, as long as twice the area. Exact, as the coordinates are small integers.
Vec3 area_of(const Vertex& a, const Vertex& b, const Vertex& c) {
    return cross(point_of(b) - point_of(a), point_of(c) - point_of(a));
}

Vec3 area_of(std::span<const Vertex> outline) {
    Vec3 sum;
    for (std::size_t i = 2; i < outline.size(); ++i)
        sum += area_of(outline[0], outline[i - 1], outline[i]);
    return sum;
}

Piece turned(Piece piece, std::size_t first) {
    std::rotate(piece.corners.begin(), piece.corners.begin() + first, piece.corners.begin() + piece.count);
    return piece;
}

/// The hardware tells a polygon's front from its first three vertices, so these must span a fair part of it.
bool starts_well(const Piece& piece) {
    const Vec3 whole = area_of(std::span(piece.corners).first(piece.count));
    return dot(area_of(piece.corners[0], piece.corners[1], piece.corners[2]), whole) > dot(whole, whole) / 8;
}

/// The `count` corners from `first` on, if they make a convex piece and all the others lie beyond its closing edge.
std::optional<Piece> ear_at(std::span<const Vertex> outline, std::size_t first, std::size_t count, const Vec3& normal) {
    const auto at = [&](std::size_t i) -> const Vertex& { return outline[(first + i) % outline.size()]; };
    Piece piece{.count = count};
    std::size_t real_corners = 0;
    for (std::size_t i = 0; i < count; ++i) {
        piece.corners[i] = at(i);
        const double turn = dot(area_of(at(i), at((i + 1) % count), at((i + 2) % count)), normal);
        if (turn < 0)
            return std::nullopt;
        real_corners += turn > 0 ? 1 : 0;
    }
    for (std::size_t i = count; i < outline.size(); ++i)
        if (dot(area_of(at(0), at(count - 1), at(i)), normal) <= 0)
            return std::nullopt;
    return real_corners >= 3 ? std::optional(piece) : std::nullopt;
}

/// Cuts off one ear, and leaves the outline starting just before the cut: the next ear then continues a strip.
bool cut_ear(std::vector<Vertex>& outline, std::size_t count, const Vec3& normal, std::vector<Piece>& pieces) {
    for (std::size_t first = 0; count <= outline.size() && first < outline.size(); ++first) {
        if (const auto ear = ear_at(outline, first, count, normal)) {
            pieces.push_back(*ear);
            std::rotate(outline.begin(), outline.begin() + first, outline.end());
            outline.erase(outline.begin() + 1, outline.begin() + count - 1);
            std::rotate(outline.begin(), outline.end() - 1, outline.end());
            return true;
        }
    }
    return false;
}

struct Strip {
    std::vector<Vertex> vertices;
    std::vector<std::size_t> pieces;
};

class Stripper {
public:
    explicit Stripper(std::span<const Piece> pieces) : pieces_(pieces), used_(pieces.size()) {
        for (std::size_t i = 0; i < pieces.size(); ++i)
            for (std::size_t k = 0; k < pieces[i].count; ++k)
                edges_.emplace(Edge{pieces[i].corners[k], pieces[i].corners[(k + 1) % pieces[i].count]}, Entry{i, k});
    }

    /// The longest strip that starts with a piece; no vertices if that is in a strip already.
    Strip take_strip(std::size_t piece) {
        Strip best;
        for (std::size_t k = 0; !used_[piece] && k < pieces_[piece].count; ++k)
            if (Strip strip = follow({piece, k}); strip.pieces.size() > best.pieces.size())
                best = std::move(strip);
        for (const std::size_t member : best.pieces)
            used_[member] = true;
        return best;
    }

private:
    using Edge = std::pair<Vertex, Vertex>;
    struct Entry {
        std::size_t piece, corner;
    };

    Strip follow(Entry entry) {
        const std::size_t count = pieces_[entry.piece].count;
        Strip strip;
        while (!used_[entry.piece] && pieces_[entry.piece].count == count) {
            const Piece piece = turned(pieces_[entry.piece], entry.corner);
            if (!starts_well(piece))
                break;
            if (strip.pieces.empty()) {
                strip.vertices.reserve(8);
                strip.pieces.reserve(3);
                strip.vertices = {piece.corners[0], piece.corners[1]};
            }
            if (count == 4)
                strip.vertices.push_back(piece.corners[3]);
            strip.vertices.push_back(piece.corners[2]);
            strip.pieces.push_back(entry.piece);
            used_[entry.piece] = true;

            const Vertex &older = strip.vertices[strip.vertices.size() - 2], &newer = strip.vertices.back();
            const bool reversed = count == 3 && strip.pieces.size() % 2 == 1;
            const auto next = edges_.find(reversed ? Edge{newer, older} : Edge{older, newer});
            if (next == edges_.end())
                break;
            entry = next->second;
        }
        for (const std::size_t member : strip.pieces)
            used_[member] = false;
        return strip;
    }

    std::span<const Piece> pieces_;
    std::vector<bool> used_;
    std::pmr::monotonic_buffer_resource memory_;  // a level has thousands of batches, each with dozens of edges
    std::pmr::map<Edge, Entry> edges_{&memory_};
};

}  // namespace

bool cut_into_pieces(std::span<const Vertex> outline, const Vec3& normal, std::vector<Piece>& pieces) {
    const std::size_t size_before = pieces.size();
    for (std::vector<Vertex> rest(outline.begin(), outline.end()); rest.size() >= 3;) {
        if (!cut_ear(rest, 4, normal, pieces) && !cut_ear(rest, 3, normal, pieces)) {
            pieces.resize(size_before);
            return false;
        }
    }
    return true;
}

std::vector<Primitive> join_into_strips(std::span<const Piece> pieces, std::vector<std::size_t>* order) {
    std::vector<Primitive> primitives{{.shape = Shape::triangles}, {.shape = Shape::quads}};
    std::array<std::vector<std::size_t>, 3> placed;  // among the loose triangles, the loose quads and the strips
    Stripper stripper(pieces);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
        auto [strip, members] = stripper.take_strip(i);
        const bool is_quad = pieces[i].count == 4;
        if (members.size() > 1) {
            primitives.push_back({is_quad ? Shape::quad_strip : Shape::triangle_strip, std::move(strip)});
            placed[2].insert(placed[2].end(), members.begin(), members.end());
        } else if (!members.empty()) {
            if (is_quad)
                std::swap(strip[2], strip[3]);
            std::vector<Vertex>& loose = primitives[is_quad ? 1 : 0].vertices;
            loose.insert(loose.end(), strip.begin(), strip.end());
            placed[is_quad ? 1 : 0].push_back(i);
        }
    }
    for (std::size_t kind = 0; order != nullptr && kind < placed.size(); ++kind)
        order->insert(order->end(), placed[kind].begin(), placed[kind].end());
    std::erase_if(primitives, [](const Primitive& primitive) { return primitive.vertices.empty(); });
    return primitives;
}

}  // namespace levelc::lunx
