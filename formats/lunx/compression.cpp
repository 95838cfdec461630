// A block stores two bits a texel and points at four colours in the palette. Palette memory is too small for four
// colours a block, so blocks share: the image gets one set of four, a quartet, for every few blocks.
//
//   1. Each block is described by the four colours that would suit it alone, from dark to light.
//   2. Those descriptions are halved at the median of their widest number until there is a group for each quartet.
//   3. As in k-means, two steps alternate, and neither raises the error: each colour of a quartet moves to the mean of
//      the texels that use it, and each block moves to the quartet that shows it best.
//
// The hardware can also blend two colours into four, but it does so in five bits, which tints dark images. A block with
// a hole has only the first three colours of its quartet.
//
// The inner loops have a fixed length and hold whole numbers in floats, which are exact below 2^24, so that a compiler
// makes vector code of them for any processor.
#include "formats/lunx/compression.hpp"

#include <algorithm>
#include <array>
#include <limits>
#include <numeric>

namespace levelc::lunx {
namespace {

constexpr std::uint32_t four_color_mode = 2U << 14U;  // without it, a block has three colours and a hole
constexpr std::uint32_t hole_texel = 3;

using Quartet = std::array<std::int16_t, 12>;  // four colours in a row, of eight bits a channel

struct Block {
    std::array<std::array<float, 16>, 3> channels{};
    std::array<float, 16> shows{};  // 0 for a hole, and otherwise 1
    bool has_holes = false;
    Quartet ideal{};
    std::uint32_t quartet = 0;
    std::array<std::uint32_t, 4> likeliest{0, 1, 2, 3};  // the quartets that were last found most like `ideal`
};

bool is_hole(const Block& block, std::size_t texel) { return block.shows[texel] == 0; }

/// For each texel, four times its squared error plus the place of its nearest colour; 0 for a hole.
using Matches = std::array<int, 16>;

Matches best_matches(const Block& block, const Quartet& quartet) {
    std::array<float, 12> colors;
    std::ranges::copy(quartet, colors.begin());
    if (block.has_holes)
        std::copy_n(colors.begin(), 3, colors.begin() + 9);  // a repeat of the first never wins
    Matches matches;
    for (std::size_t texel = 0; texel < 16; ++texel) {
        const auto match = [&](std::size_t color) {
            const float red = block.channels[0][texel] - colors[3 * color],
                        green = block.channels[1][texel] - colors[3 * color + 1],
                        blue = block.channels[2][texel] - colors[3 * color + 2];
            return 4 * (red * red + green * green + blue * blue) + static_cast<float>(color);
        };
        const auto lesser = [](float a, float b) { return a < b ? a : b; };
        matches[texel] =
            static_cast<int>(block.shows[texel] * lesser(lesser(match(0), match(1)), lesser(match(2), match(3))));
    }
    return matches;
}

int error_with(const Block& block, const Quartet& quartet) {
    int error = 0;
    for (const int match : best_matches(block, quartet))
        error += match >> 2;
    return error;
}

/// The texels that chose each colour of a quartet.
class Tally {
public:
    void add(const Block& block, std::size_t texel, std::size_t color) {
        sums_[3 * color] += static_cast<int>(block.channels[0][texel]);
        sums_[3 * color + 1] += static_cast<int>(block.channels[1][texel]);
        sums_[3 * color + 2] += static_cast<int>(block.channels[2][texel]);
        ++counts_[color];
    }

    void add(const Block& block, const Quartet& quartet) {
        const Matches matches = best_matches(block, quartet);
        for (std::size_t texel = 0; texel < 16; ++texel)
            if (!is_hole(block, texel))
                add(block, texel, matches[texel] & 3);
    }

    /// Moves each colour to the mean of its texels, as five bits can hold it. One that has none stays.
    void recentre(Quartet& quartet) const {
        for (std::size_t i = 0; i < quartet.size(); ++i)
            if (const int count = counts_[i / 3]; count > 0)
                quartet[i] = static_cast<std::int16_t>((to_rgb15(1.0 * sums_[i] / count, 0, 0) * 255 + 15) / 31);
    }

private:
    std::array<int, 12> sums_{};
    std::array<int, 4> counts_{};
};

Quartet ideal_quartet(const Block& block) {
    // Texels are ranked by brightness, then by red and green, and last by their place. Holes come after all others.
    std::array<int, 16> keys;
    int shown = 0;
    for (int texel = 0; texel < 16; ++texel) {
        const auto channel = [&](std::size_t i) { return static_cast<int>(block.channels[i][texel]); };
        const int shows = static_cast<int>(block.shows[texel]);
        keys[texel] = (1 - shows) << 30 | (channel(0) + channel(1) + channel(2)) << 20 | channel(0) << 12 |
                      channel(1) << 4 | texel;
        shown += shows;
    }
    Tally by_rank, by_nearness;
    for (std::size_t texel = 0; texel < 16; ++texel) {
        int rank = 0;
        for (const int key : keys)
            rank += key < keys[texel] ? 1 : 0;
        if (rank < shown)
            by_rank.add(block, texel, rank * (block.has_holes ? 3 : 4) / shown);
    }
    Quartet quartet{};
    by_rank.recentre(quartet);
    by_nearness.add(block, quartet);
    by_nearness.recentre(quartet);
    return quartet;
}

std::vector<Block> blocks_of(const Image& image) {
    std::vector<Block> blocks(image.rgba.size() / 64);
    const std::uint8_t* rgba = image.rgba.data();
    for (std::size_t y = 0; y < image.height; ++y) {
        for (std::size_t x = 0; x < image.width; ++x, rgba += 4) {
            const std::size_t texel = 4 * (y % 4) + x % 4;
            Block& block = blocks[y / 4 * (image.width / 4) + x / 4];
            for (std::size_t channel = 0; channel < 3; ++channel)
                block.channels[channel][texel] = rgba[channel];
            block.shows[texel] = rgba[3] < 128 ? 0 : 1;
            block.has_holes = block.has_holes || rgba[3] < 128;
        }
    }
    for (Block& block : blocks)
        block.ideal = ideal_quartet(block);
    return blocks;
}

/// Shares the blocks out evenly among `count` quartets from `first` on, each of which starts as its blocks' mean.
void share_out_blocks(std::span<Block*> blocks, std::span<Quartet> quartets, std::size_t first, std::size_t count) {
    std::array<double, 12> means{}, spreads{};
    for (const Block* block : blocks)
        for (std::size_t i = 0; i < means.size(); ++i)
            means[i] += block->ideal[i];
    for (double& mean : means)
        mean /= static_cast<double>(blocks.size());
    if (count == 1) {
        std::ranges::transform(means, quartets[first].begin(), [](double m) { return static_cast<std::int16_t>(m); });
        for (Block* block : blocks)
            block->quartet = static_cast<std::uint32_t>(first);
        return;
    }
    for (const Block* block : blocks)
        for (std::size_t i = 0; i < means.size(); ++i)
            spreads[i] += (block->ideal[i] - means[i]) * (block->ideal[i] - means[i]);
    const auto widest = static_cast<std::size_t>(std::ranges::max_element(spreads) - spreads.begin());
    std::ranges::stable_sort(blocks, {}, [&](const Block* block) { return block->ideal[widest]; });
    share_out_blocks(blocks.first(blocks.size() / 2), quartets, first, count / 2);
    share_out_blocks(blocks.subspan(blocks.size() / 2), quartets, first + count / 2, count / 2);
}

void recentre_quartets(std::span<Quartet> quartets, std::span<const Block> blocks) {
    std::vector<Tally> tallies(quartets.size());
    for (const Block& block : blocks)
        tallies[block.quartet].add(block, quartets[block.quartet]);
    for (std::size_t i = 0; i < quartets.size(); ++i)
        tallies[i].recentre(quartets[i]);
}

constexpr std::size_t most_quartets = 256, quartet_lanes = 16;

/// A few quartets, turned so that a number of one lies beside the same number of the others.
struct QuartetLanes {
    std::array<std::array<float, quartet_lanes>, 12> numbers{};
    std::array<float, quartet_lanes> half_squares{};  // half of the sum of the squares of each one's numbers
};

std::vector<QuartetLanes> in_lanes(std::span<const Quartet> quartets) {
    std::vector<QuartetLanes> groups((quartets.size() + quartet_lanes - 1) / quartet_lanes);
    for (std::size_t q = 0; q < quartets.size(); ++q) {
        QuartetLanes& group = groups[q / quartet_lanes];
        for (std::size_t i = 0; i < group.numbers.size(); ++i) {
            const float number = group.numbers[i][q % quartet_lanes] = quartets[q][i];
            group.half_squares[q % quartet_lanes] += number * number / 2;
        }
    }
    return groups;
}

/// Finds the four of `count` quartets that are most like the block's ideal, the likeliest first.
void find_likeliest(Block& block, std::span<const QuartetLanes> groups, std::size_t count) {
    // A quartet's key orders it by its squared distance, less a part that all have in common, and then by its place.
    std::array<int, most_quartets> keys;
    std::array<float, 12> ideal;
    std::ranges::copy(block.ideal, ideal.begin());
    for (std::size_t first = 0; const QuartetLanes& group : groups) {
        for (int lane = 0; lane < int{quartet_lanes}; ++lane) {
            const auto product = [&](std::size_t i) {
                return ideal[i] * group.numbers[i][lane] + ideal[i + 1] * group.numbers[i + 1][lane] +
                       ideal[i + 2] * group.numbers[i + 2][lane];
            };
            const float distance = 2 * (group.half_squares[lane] - product(0) - product(3) - product(6) - product(9));
            keys[first + lane] = static_cast<int>(distance) * int{most_quartets} + static_cast<int>(first) + lane;
        }
        first += quartet_lanes;
    }
    // None can be among the four unless it is as near as one of the last four.
    int limit = std::numeric_limits<int>::min();
    for (const std::uint32_t q : block.likeliest)
        limit = std::max(limit, keys[q]);
    std::size_t near = 0;
    for (const int key : std::span(keys).first(count)) {
        keys[near] = key;
        near += key <= limit ? 1 : 0;
    }
    std::array<int, 4> least{limit, limit, limit, limit};
    for (const int key : std::span(keys).first(near))
        least = {std::min(least[0], key), std::clamp(key, least[0], least[1]), std::clamp(key, least[1], least[2]),
                 std::clamp(key, least[2], least[3])};
    std::ranges::transform(least, block.likeliest.begin(),
                           [](int key) { return static_cast<std::uint32_t>(key) % std::uint32_t{most_quartets}; });
}

/// Trying every quartet on every texel would be slow, so only the few that are most like a block's ideal are tried.
void choose_quartets(std::span<Block> blocks, std::span<const Quartet> quartets) {
    const std::vector<QuartetLanes> groups = in_lanes(quartets);
    for (Block& block : blocks) {
        find_likeliest(block, groups, quartets.size());
        int least = error_with(block, quartets[block.quartet]);
        for (const std::uint32_t q : block.likeliest) {
            const int error = error_with(block, quartets[q]);
            block.quartet = error < least ? q : block.quartet;
            least = std::min(least, error);
        }
    }
}

}  // namespace

std::size_t compressed_palette_bytes(ImageSize size) {
    // A byte for each block lets images that fill both slots keep their colours in two thirds of palette memory.
    return std::clamp<std::size_t>(std::size_t{size.width} * size.height / 16, 32, 8 * most_quartets);
}

Texture compress(const Image& image) {
    Texture texture{.format = Format::compressed, .size = {image.width, image.height}};
    std::vector<Block> blocks = blocks_of(image);
    std::vector<Quartet> quartets(compressed_palette_bytes(texture.size) / 8);
    std::vector<Block*> order(blocks.size());
    std::iota(order.begin(), order.end(), blocks.data());
    share_out_blocks(order, quartets, 0, quartets.size());
    recentre_quartets(quartets, blocks);
    for (int round = 0; round < 3; ++round) {
        choose_quartets(blocks, quartets);
        recentre_quartets(quartets, blocks);
    }

    for (const Quartet& q : quartets)
        for (std::size_t i = 0; i < q.size(); i += 6)
            texture.palette.push_back(to_rgb15(q[i], q[i + 1], q[i + 2]) |
                                      std::uint32_t{to_rgb15(q[i + 3], q[i + 4], q[i + 5])} << 16U);
    texture.block_palettes.resize(blocks.size() / 2);
    for (std::size_t i = 0; i < blocks.size(); ++i) {
        const Block& block = blocks[i];
        std::uint32_t& bits = texture.texels.emplace_back();
        const Matches matches = best_matches(block, quartets[block.quartet]);
        for (std::size_t texel = 0; texel < 16; ++texel)
            bits |= (is_hole(block, texel) ? hole_texel : matches[texel] & 3U) << (2 * texel);
        const std::uint32_t first_word = 2 * block.quartet;
        texture.block_palettes[i / 2] |= (first_word | (block.has_holes ? 0 : four_color_mode)) << (16 * (i % 2));
    }
    return texture;
}

std::uint16_t compressed_texel(const Texture& texture, std::size_t pixel) {
    const std::size_t x = pixel % texture.size.width, y = pixel / texture.size.width;
    const std::size_t block = y / 4 * (texture.size.width / 4) + x / 4;
    const std::uint32_t color = texture.texels[block] >> (8 * (y % 4) + 2 * (x % 4)) & 3U;
    const std::uint32_t choice = texture.block_palettes[block / 2] >> (16 * (block % 2));
    if (color == hole_texel && (choice & four_color_mode) == 0)
        return 0;
    return static_cast<std::uint16_t>(texture.palette[(choice & 0x3FFFU) + color / 2] >> (16 * (color % 2)) | 0x8000U);
}

}  // namespace levelc::lunx
