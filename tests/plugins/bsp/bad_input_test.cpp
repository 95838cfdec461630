#include "tests/plugins/bsp/fixture.hpp"
#include "tests/support/workspace.hpp"

#include <fstream>

namespace levelc::test {
namespace {

using testing::HasSubstr;

template <class Number>
std::string with_number(std::string bytes, std::size_t offset, std::type_identity_t<Number> value) {
    std::string stored;
    put<Number>(stored, value);
    return bytes.replace(offset, stored.size(), stored);
}

TEST_F(CompiledLevel, AFileCutShortIsAnErrorWithAnOffset) {
    for (const Format format : all_formats) {
        const std::string bytes = Compiler(format, {}).bytes();
        for (const std::size_t size : {std::size_t{9}, std::size_t{100}, bytes.size() / 2, bytes.size() - 5}) {
            const Diagnostic error = refusal(bytes.substr(0, size));
            EXPECT_EQ(error.code, "truncated");
            EXPECT_LE(error.origin.offset, size);
        }
    }
}

TEST_F(CompiledLevel, AnIndexOutOfRangeIsAnErrorAtItsField) {
    const std::tuple<Format, std::string_view, std::size_t> fields[] = {
        {Format::quake, "faces", 0},    {Format::quake, "faces", 4},         {Format::quake, "faces", 10},
        {Format::quake, "edges", 0},    {Format::quake, "face_edges", 0},    {Format::quake, "mappings", 32},
        {Format::quake, "nodes", 0},    {Format::quake, "nodes", 4},         {Format::quake, "clip_nodes", 6},
        {Format::quake, "models", 36},  {Format::quake, "models", 56},       {Format::bsp2, "faces", 16},
        {Format::quake, "textures", 4}, {Format::quake2, "sides", 2},        {Format::quake2, "brushes", 0},
        {Format::quake2, "leaves", 24}, {Format::quake2, "leaf_brushes", 0}, {Format::quake2, "models", 36},
        {Format::quake3, "faces", 0},   {Format::quake3, "faces", 12},       {Format::quake3, "faces", 20},
        {Format::quake3, "brushes", 8}, {Format::quake3, "sides", 0},        {Format::quake3, "models", 32}};
    for (const auto& [format, lump, field] : fields) {
        const Compiler level(format, {});
        const std::size_t offset = level.offset_of(lump) + field;
        const Diagnostic error = refusal(with_number<std::uint16_t>(level.bytes(), offset, 30'000));
        EXPECT_EQ(error.code, "bad-index") << lump << ' ' << field;
        EXPECT_EQ(error.origin.offset, offset) << lump << ' ' << field;
    }
}

TEST_F(CompiledLevel, ACycleInATreeIsAnErrorAtItsNode) {
    for (const auto& [format, lump] :
         {std::pair(Format::bsp2, "nodes"), {Format::bsp2, "clip_nodes"}, {Format::quake2, "nodes"}}) {
        const Compiler level(format, {});
        const Diagnostic error = refusal(with_number<std::int32_t>(level.bytes(), level.offset_of(lump) + 4, 0));
        EXPECT_EQ(error.code, "tree-cycle");
        EXPECT_EQ(error.origin.offset, level.offset_of(lump));
    }
}

TEST_F(CompiledLevel, ATreeThatIsTooDeepOrSharesItsWayToBillionsOfLeavesPassesALimit) {
    for (const Format format : {Format::bsp2, Format::quake2}) {
        const std::size_t size = format == Format::bsp2 ? 44 : 28;
        for (const int depth : {1025, format == Format::quake2 ? 60 : 2000}) {
            Compiler level(format, {});
            std::string& nodes = level.lumps["nodes"];
            nodes.clear();
            for (int node = 0; node < depth; ++node) {
                for (const int number : {0, node + 1 < depth ? node + 1 : -1, node + 1 < depth ? node + 1 : -1})
                    put<std::int32_t>(nodes, number);
                pad_to_multiple(nodes, size);
            }
            EXPECT_EQ(refusal(level.bytes()).code, "bsp-limit");
        }
    }
}

TEST_F(CompiledLevel, OtherFaultsAreNamed) {
    const Compiler level(Format::quake, {});
    const auto code_with = [&](std::size_t offset, float value) {
        return refusal(with_number<float>(level.bytes(), offset, value)).code;
    };
    EXPECT_EQ(code_with(level.offset_of("vertices"), NAN), "bad-vertex");
    EXPECT_EQ(code_with(level.offset_of("planes"), 7), "bad-plane");
    EXPECT_EQ(code_with(level.offset_of("leaves"), 1), "bad-contents");
    EXPECT_EQ(code_with(level.offset_of("faces") + 16, 1), "bad-index");
    EXPECT_EQ(refusal(with_number<Index>(level.bytes(), level.entry_of("faces") + 4, 21)).code, "bad-lump");
    EXPECT_EQ(refusal(Compiler(Format::quake, {.entities = "{ \"a\" }"}).bytes()).code, "bad-entities");
    EXPECT_EQ(refusal(Compiler(Format::quake, {.entities = R"({ "model" "*1" })"}).bytes()).code, "bad-index");
}

TEST_F(CompiledLevel, OtherGamesAreRefusedByName) {
    using namespace std::string_literals;
    const std::string rest(200, 0);
    EXPECT_THAT(refusal("VBSP\x14\0\0\0"s + rest).message, HasSubstr("Source"));
    EXPECT_THAT(refusal("RBSP\1\0\0\0"s + rest).message, HasSubstr("Jedi Knight"));
    EXPECT_THAT(refusal("IBSP\x2F\0\0\0"s + rest).message, HasSubstr("Quake Live"));

    Compiler hexen(Format::quake, {});
    hexen.lumps["models"].insert(52, 16, 0);
    EXPECT_THAT(refusal(hexen.bytes()).message, HasSubstr("Hexen 2"));
}

/// With LEVELC_WRITE_SEEDS set, it writes them anew.
TEST(BspSeeds, AreWhatTheTestsCompile) {
    const std::array names{"quake", "bsp2", "half-life", "quake2", "quake3"};
    for (std::size_t i = 0; i < names.size(); ++i) {
        const Design design{.blocks = {{{{64, 0, 0}, {256, 64, 64}}, i % 2 == 0 ? clip : water}},
                            .door = Box{{0, 0, 0}, {16, 16, 16}},
                            .entities = R"({ "classname" "func_door" "model" "*1" "origin" "8 8 8" })",
                            .has_pages = false,
                            .has_curves = all_formats[i] == Format::quake3};
        const std::string bytes = Compiler(all_formats[i], design).bytes();
        const std::filesystem::path path = source_path(concat("tests/data/bsp/", names[i], ".bsp"));
        if (std::getenv("LEVELC_WRITE_SEEDS") != nullptr)
            std::ofstream(path, std::ios::binary) << bytes;
        EXPECT_TRUE(read_whole_file(path) == bytes) << names[i];
    }
}

}  // namespace
}  // namespace levelc::test
