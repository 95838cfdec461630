#include "formats/lun/runtime/lun.h"

#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <vector>

namespace {

using testing::ElementsAre;

/// One texture, three vertices, a face and two entities, as the format's little-endian words.
std::vector<std::uint32_t> small_level() {
    std::vector<std::uint32_t> words = {0x4E4E554C, 1, 1, 3, 1, 2, 40, 104, 140, 160, 0x6C6C6177};  // "LUNN", "wall"
    words.resize(104 / 4);
    words.insert(words.end(), {0, 0, 0, 0x10000, 0, 0, 0, 0xFFFF8000, 0});
    words.insert(words.end(), {0x0001'0000, 0x0010'0002, 0xFFF0'0020, 0x0002'0001, 0x0000'0003});
    words.insert(words.end(), {0x005A'0001, 0x10000, 0x20000, 0x30000, 0x0002'0000});
    words.insert(words.end(), {0xFFFF'0007, 0, 0, 0, 0x0001'0000});
    return words;
}

lun_status status_with(std::size_t offset, std::uint32_t word) {
    std::vector<std::uint32_t> words = small_level();
    words.at(offset / 4) = word;
    lun_level level{};
    return lun_open(&level, words.data(), words.size() * 4);
}

TEST(LunRuntime, ReadsEveryFieldInPlace) {
    const std::vector<std::uint32_t> words = small_level();
    lun_level level{};

    ASSERT_EQ(lun_open(&level, words.data(), 200), LUN_OK);

    EXPECT_STREQ(level.textures[0].name, "wall");
    EXPECT_EQ(level.vertices[1].x, LUN_UNIT);
    EXPECT_EQ(level.vertices[2].y, -LUN_UNIT / 2);
    EXPECT_THAT(level.faces[0].vertices, ElementsAre(0, 1, 2));
    EXPECT_THAT(level.faces[0].u, ElementsAre(LUN_TEXEL, 2 * LUN_TEXEL, -LUN_TEXEL));
    EXPECT_THAT(level.faces[0].v, ElementsAre(1, 2, 3));
    EXPECT_EQ(level.entities[0].angle, 90);
    EXPECT_EQ(level.entities[0].position.z, 3 * LUN_UNIT);
    EXPECT_EQ(level.entities[1].angle, LUN_ANGLE_UP);
}

TEST(LunRuntime, FindsEntitiesAndOnlyFaceRangesThatExist) {
    const std::vector<std::uint32_t> words = small_level();
    lun_level level{};
    ASSERT_EQ(lun_open(&level, words.data(), 200), LUN_OK);
    const lun_face* faces = nullptr;

    EXPECT_EQ(lun_find(&level, 7, 0), 1U);
    EXPECT_EQ(lun_find(&level, 1, 1), level.entity_count);
    EXPECT_EQ(lun_entity_faces(&level, &level.entities[0], &faces), 0U);
    EXPECT_EQ(lun_entity_faces(&level, &level.entities[1], &faces), 1U);
    EXPECT_EQ(faces, level.faces);
}

TEST(LunRuntime, RefusesAFileCutAnywhereAndLeavesNoRecords) {
    const std::vector<std::uint32_t> words = small_level();
    for (std::size_t size = 0; size < 200; ++size) {
        lun_level level{};
        level.face_count = 9;
        EXPECT_EQ(lun_open(&level, words.data(), size), LUN_TRUNCATED) << size;
        EXPECT_EQ(level.face_count, 0U);
    }
}

TEST(LunRuntime, RefusesMisalignedBytes) {
    const std::vector<std::uint32_t> words = small_level();
    lun_level level{};

    EXPECT_EQ(lun_open(&level, reinterpret_cast<const char*>(words.data()) + 2, 198), LUN_MISALIGNED);
}

TEST(LunRuntime, NamesEachKindOfDamage) {
    EXPECT_EQ(status_with(0, 0), LUN_NOT_A_LEVEL);
    EXPECT_EQ(status_with(4, 2), LUN_OTHER_VERSION);
    EXPECT_EQ(status_with(8, 1 << 26), LUN_TRUNCATED);  // times 64 bytes, this wraps to 0 in 32 bits
    EXPECT_EQ(status_with(28, 106), LUN_BAD_OFFSET);
    EXPECT_EQ(status_with(28, 100), LUN_BAD_OFFSET);
    EXPECT_EQ(status_with(100, 0x78000000), LUN_BAD_NAME);
    EXPECT_EQ(status_with(144, 3), LUN_BAD_INDEX);
    EXPECT_EQ(status_with(156, 0x0001'0000), LUN_BAD_INDEX);
    EXPECT_THAT(lun_status_text(LUN_BAD_INDEX), testing::HasSubstr("does not exist"));
}

}  // namespace
