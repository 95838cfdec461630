// The check `grf` covers the plain formats, with whole levels.
#include "plugins/ds/lun/grf.hpp"
#include "framework/passes/pipeline.hpp"
#include "plugins/ds/compiler/options.hpp"
#include "tests/support/fake_context.hpp"

#include <levelc/bytes.hpp>

#include <gmock/gmock.h>

#include <map>

namespace levelc::lun {
namespace {

using GrfChunks = std::map<std::string_view, std::string_view>;

GrfChunks grf_chunks_of(std::string_view file) {
    ByteReader reader(file, 0);
    EXPECT_EQ(reader.take(4), "RIFF");
    EXPECT_EQ(reader.get<std::uint32_t>(), file.size() - 8);
    EXPECT_EQ(reader.take(4), "GRF ");
    GrfChunks chunks;
    for (std::size_t at = 12; at < file.size();) {
        const std::string_view id = reader.take(4);
        chunks[id] = reader.take(reader.get<std::uint32_t>());
        at += 8 + chunks[id].size();
    }
    return chunks;
}

std::uint32_t half_word_in(std::string_view chunk, std::size_t offset) {
    return ByteReader(chunk.substr(offset), 0).get<std::uint16_t>();
}

/// A texel of 16 by 8 as the hardware reads it, in 15 bits; `none` for a hole. Data follows a word with its size.
std::uint32_t compressed_texel_in(const GrfChunks& chunks, std::size_t x, std::size_t y) {
    const std::size_t block = y / 4 * 4 + x / 4;
    const std::size_t color = static_cast<std::uint8_t>(chunks.at("GFX ").at(4 + 4 * block + y % 4)) >> 2 * (x % 4) & 3;
    const std::uint32_t choice = half_word_in(chunks.at("PIDX"), 4 + 2 * block), mode = choice >> 14U;
    EXPECT_THAT(mode, testing::AnyOf(0U, 2U));  // the others blend
    return mode == 0 && color == 3 ? none : half_word_in(chunks.at("PAL "), 4 + 4 * (choice & 0x3FFFU) + 2 * color);
}

TEST(GrfWriter, StoresATextureThatARuleCompressesWithItsBlockPalettes) {
    // Black, red and green on the left, and blue and holes on the right.
    const auto wanted = [](std::size_t x, std::size_t y) {
        return x < 8 ? std::array{0U, 31U, 31U << 5U, 31U << 5U}[(x + y) % 4] : x % 2 == y % 2 ? 31U << 10U : none;
    };
    Image image{16, 8};
    for (std::size_t i = 0; i < std::size_t{16} * 8; ++i) {
        const std::uint32_t color = wanted(i % 16, i / 16);
        for (const unsigned shift : {0U, 5U, 10U})
            image.rgba.push_back((color >> shift & 1U) != 0 ? 255 : 0);
        image.rgba.push_back(color == none ? 0 : 255);
    }
    Scene scene{.materials = {{.name = "net", .image = std::make_shared<const Image>(image)}}, .texture_count = 1};
    scene.materials[0].storage.format = "compressed";
    test::FakeContext context(lunx::ds_keys);
    context.declare(passes::options());

    write_grf(scene, context);

    const GrfChunks chunks = grf_chunks_of(context.output);
    const std::string_view header = chunks.at("HDRX");
    EXPECT_EQ(half_word_in(header, 2), 130U);  // GRF_TEXFMT_4x4
    EXPECT_EQ(half_word_in(header, 8), (chunks.at("PAL ").size() - 4) / 2);
    EXPECT_EQ(half_word_in(header, 16), 16U);
    EXPECT_EQ(half_word_in(header, 20), 8U);
    EXPECT_EQ(chunks.at("GFX ").size(), 4U + 8 * 4);
    EXPECT_EQ(chunks.at("PIDX").size(), 4U + 8 * 2);
    for (const std::string_view id : {"GFX ", "PIDX", "PAL "})
        EXPECT_EQ(ByteReader(chunks.at(id), 0).get<std::uint32_t>(), (chunks.at(id).size() - 4) << 8U) << id;
    for (std::size_t i = 0; i < std::size_t{16} * 8; ++i)
        EXPECT_EQ(compressed_texel_in(chunks, i % 16, i / 16), wanted(i % 16, i / 16)) << i;
}

}  // namespace
}  // namespace levelc::lun
