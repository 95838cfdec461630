#include "plugins/lemmings/levels/steel.hpp"

#include "formats/lvl/level.hpp"
#include "plugins/lemmings/levels/losses.hpp"

namespace levelc::lemmings {
namespace {

constexpr int grid = lvl::steel_grid, longest_run = lvl::longest_steel / grid;
constexpr int columns = lvl::world_width / grid, rows = lvl::world_height / grid;

Rect cells_of(const nxlv::Steel& area) {
    const Rect inside = intersection(rect_of(area), {0, 0, lvl::world_width, lvl::world_height});
    const Rect rect = is_empty(inside) ? Rect() : on_steel_grid(inside);
    return {rect.x / grid, rect.y / grid, rect.width / grid, rect.height / grid};
}

void for_each_row(const Rect& cells, auto& world, const auto& visit) {
    for (int y = cells.y; y < bottom_of(cells); ++y)
        visit(std::ranges::subrange(world.begin() + y * columns + cells.x,
                                    world.begin() + y * columns + right_of(cells)));
}

/// For each cell of the world, the last area that touches it.
std::vector<Index> rasterize(const std::vector<nxlv::Steel>& areas) {
    std::vector<Index> owners(columns * rows, none);
    for (Index i = 0; i < areas.size(); ++i)
        for_each_row(cells_of(areas[i]), owners, [i](auto row) { std::ranges::fill(row, i); });
    return owners;
}

/// Of the all-steel rectangles whose top row holds the cell, the one that covers most of what is still open.
Rect best_rect(int x, int y, const std::vector<Index>& owners, const std::vector<bool>& covered) {
    Rect best;
    int most = 0;
    for (int left = x; left >= 0 && left > x - longest_run && owners[y * columns + left] != none; --left) {
        std::array<int, longest_run> open_in_column{};
        int width = std::min(longest_run, columns - left);
        for (int row = y; row < std::min(y + longest_run, rows); ++row) {
            int open = 0;
            for (int i = 0; i < width; ++i) {
                const int cell = row * columns + left + i;
                if (owners[cell] == none)
                    width = i;
                else
                    open += open_in_column[i] += covered[cell] ? 0 : 1;
            }
            if (left + width > x && open > most) {
                most = open;
                best = {left, y, width, row - y + 1};
            }
        }
    }
    return best;
}

}  // namespace

Rect on_steel_grid(const Rect& rect) {
    return rect_between(round_down(rect.x, grid), round_down(rect.y, grid), round_up(right_of(rect), grid),
                        round_up(bottom_of(rect), grid));
}

std::vector<nxlv::Steel> steel_pieces(const nxlv::Level& level, const Style& style) {
    std::vector<nxlv::Steel> areas;
    for (const nxlv::Piece& piece : level.terrain) {
        const auto id = id_of(piece, PieceKind::terrain, level.dialect);
        if (!id || (piece.erase && !piece.no_overwrite))
            continue;
        for (const PieceInfo& info : style.terrain) {
            if (info.id == *id && info.steel) {
                const Rect rect = placed(info.picture, info.width, info.height, piece);
                areas.push_back({rect.x, rect.y, rect.width, rect.height, {.entry = {.origin = origin_of(piece)}}});
                break;
            }
        }
    }
    return areas;
}

std::vector<nxlv::Steel> cover(const std::vector<nxlv::Steel>& areas) {
    if (areas.empty())
        return {};
    const std::vector<Index> owners = rasterize(areas);
    std::vector<bool> covered(owners.size());
    std::vector<nxlv::Steel> result;
    for (int cell = 0; cell < columns * rows; ++cell) {
        if (owners[cell] == none || covered[cell])
            continue;
        const Rect cells = best_rect(cell % columns, cell / columns, owners, covered);
        for_each_row(cells, covered, [](auto row) { std::fill(row.begin(), row.end(), true); });
        result.push_back(
            {cells.x * grid, cells.y * grid, cells.width * grid, cells.height * grid, areas[owners[cell]].source});
    }
    std::ranges::stable_sort(result, std::greater(), [](const nxlv::Steel& s) { return s.width * s.height; });
    return result;
}

std::vector<nxlv::Steel> uncovered(const std::vector<nxlv::Steel>& areas, const std::vector<nxlv::Steel>& others) {
    const std::vector<Index> owners = rasterize(others);
    std::vector<nxlv::Steel> result;
    for (const nxlv::Steel& area : areas) {
        const Rect cells = cells_of(area);
        std::ptrdiff_t bare = 0;
        for_each_row(cells, owners, [&](auto row) { bare += std::ranges::count(row, none); });
        if (2 * bare > cells.width * cells.height)
            result.push_back(area);
    }
    return result;
}

}  // namespace levelc::lemmings
