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
#include "formats/lunx/compression.hpp"

#include <algorithm>
#include <numeric>

namespace levelc::lunx {
namespace {

constexpr std::uint32_t four_color_mode = 2U << 14U;  // without it, a block has three colours and a hole
constexpr std::uint32_t hole_texel = 3;

using Rgb = std::array<std::int16_t, 3>;       // of eight bits
using Quartet = std::array<std::int16_t, 12>;  // four of those in a row

struct Block {
    std::array<Rgb, 16> texels{};
    std::uint16_t holes = 0;  // a bit for each texel
    Quartet ideal{};
    std::size_t quartet = 0;
};

bool is_hole(const Block& block, std::size_t texel) { return (block.holes >> texel & 1U) != 0; }

struct Match {
    std::size_t color = 0;
    int error = 0;
};

Match best_match(const Block& block, std::size_t texel, const Quartet& quartet) {
    Match best{0, std::numeric_limits<int>::max()};
    for (std::size_t color = 0; color < (block.holes != 0 ? 3U : 4U); ++color) {
        int error = 0;
        for (std::size_t channel = 0; channel < 3; ++channel) {
            const int difference = block.texels[texel][channel] - quartet[3 * color + channel];
            error += difference * difference;
        }
        if (error < best.error)
            best = {color, error};
    }
    return best;
}

int error_with(const Block& block, const Quartet& quartet) {
    int error = 0;
    for (std::size_t texel = 0; texel < 16; ++texel)
        error += is_hole(block, texel) ? 0 : best_match(block, texel, quartet).error;
    return error;
}

/// The texels that chose each colour of a quartet.
class Tally {
public:
    void add(const Rgb& texel, std::size_t color) {
        for (std::size_t channel = 0; channel < 3; ++channel)
            sums_[3 * color + channel] += texel[channel];
        ++counts_[color];
    }

    void add(const Block& block, const Quartet& quartet) {
        for (std::size_t texel = 0; texel < 16; ++texel)
            if (!is_hole(block, texel))
                add(block.texels[texel], best_match(block, texel, quartet).color);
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
    std::vector<Rgb> shown;
    for (std::size_t texel = 0; texel < 16; ++texel)
        if (!is_hole(block, texel))
            shown.push_back(block.texels[texel]);
    std::ranges::sort(shown, {}, [](const Rgb& c) { return std::pair(c[0] + c[1] + c[2], c); });
    Tally by_rank, by_nearness;
    for (std::size_t i = 0; i < shown.size(); ++i)
        by_rank.add(shown[i], i * (block.holes != 0 ? 3 : 4) / shown.size());
    Quartet quartet{};
    by_rank.recentre(quartet);
    by_nearness.add(block, quartet);
    by_nearness.recentre(quartet);
    return quartet;
}

std::vector<Block> blocks_of(const Image& image) {
    std::vector<Block> blocks(image.rgba.size() / 64);
    for (std::size_t pixel = 0; pixel < image.rgba.size() / 4; ++pixel) {
        const std::size_t x = pixel % image.width, y = pixel / image.width, texel = 4 * (y % 4) + x % 4;
        const std::uint8_t* rgba = &image.rgba[4 * pixel];
        Block& block = blocks[y / 4 * (image.width / 4) + x / 4];
        block.texels[texel] = {rgba[0], rgba[1], rgba[2]};
        block.holes |= static_cast<std::uint16_t>((rgba[3] < 128 ? 1U : 0U) << texel);
    }
    for (Block& block : blocks)
        block.ideal = ideal_quartet(block);
    return blocks;
}

/// Shares the blocks out evenly among `count` quartets from `first` on, each of which starts as its blocks' mean.
void share_out_blocks(std::span<Block*> blocks, std::span<Quartet> quartets, std::size_t first, std::size_t count) {
    std::array<double, 12> means{}, spreads{};
    for (std::size_t i = 0; i < means.size(); ++i) {
        for (const Block* block : blocks)
            means[i] += block->ideal[i] / static_cast<double>(blocks.size());
        for (const Block* block : blocks)
            spreads[i] += (block->ideal[i] - means[i]) * (block->ideal[i] - means[i]);
    }
    if (count == 1) {
        std::ranges::transform(means, quartets[first].begin(), [](double m) { return static_cast<std::int16_t>(m); });
        for (Block* block : blocks)
            block->quartet = first;
        return;
    }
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

/// Trying every quartet on every texel would be slow, so only the few that are most like the block's ideal are tried.
void choose_quartet(Block& block, std::span<const Quartet> quartets) {
    std::array<std::pair<int, std::size_t>, 4> likeliest;
    likeliest.fill({std::numeric_limits<int>::max(), block.quartet});
    for (std::size_t q = 0; q < quartets.size(); ++q) {
        int distance = 0;
        for (std::size_t i = 0; i < block.ideal.size(); ++i)
            distance += (block.ideal[i] - quartets[q][i]) * (block.ideal[i] - quartets[q][i]);
        if (distance < likeliest.back().first) {
            likeliest.back() = {distance, q};
            std::ranges::sort(likeliest);
        }
    }
    int least = error_with(block, quartets[block.quartet]);
    for (const auto& [distance, q] : likeliest) {
        if (const int error = error_with(block, quartets[q]); error < least) {
            least = error;
            block.quartet = q;
        }
    }
}

}  // namespace

std::size_t compressed_palette_bytes(ImageSize size) {
    // A byte for each block lets images that fill both slots keep their colours in two thirds of palette memory.
    return std::clamp<std::size_t>(std::size_t{size.width} * size.height / 16, 32, 2048);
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
        for (Block& block : blocks)
            choose_quartet(block, quartets);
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
        for (std::size_t texel = 0; texel < 16; ++texel) {
            const std::size_t color = best_match(block, texel, quartets[block.quartet]).color;
            bits |= (is_hole(block, texel) ? hole_texel : static_cast<std::uint32_t>(color)) << (2 * texel);
        }
        const auto first_word = static_cast<std::uint32_t>(2 * block.quartet);
        texture.block_palettes[i / 2] |= (first_word | (block.holes != 0 ? 0 : four_color_mode)) << (16 * (i % 2));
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
