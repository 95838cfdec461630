#include "tests/plugins/hammer/files.hpp"
#include "tests/support/text.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::test {
namespace {

using testing::HasSubstr;

Error refusal(const std::string& bytes) {
    return error_of([&] { HammerHost().read(bytes); });
}

TEST(HammerBadInput, ABinaryFileCutShortIsAnErrorWithAnOffset) {
    for (const std::string& whole :
         {sample_files()["old.rmf"], sample_files()["hall.rmf"], Jmf().file({Jmf().solid()})}) {
        for (std::size_t size = 7; size < whole.size(); size += 3) {
            const Error error = refusal(whole.substr(0, size));
            ASSERT_EQ(error.code, "truncated") << size;
            ASSERT_LE(error.origin.offset, size);
        }
    }
}

TEST(HammerBadInput, AVmfCutShortNamesTheOpenBlock) {
    const Error error = refusal("world\n{\nsolid\n{\n\"id\" \"1\"\n");
    EXPECT_EQ(error.origin.line, 6U);
    EXPECT_THAT(error.what(), HasSubstr("\"solid\" of line 3"));
    EXPECT_EQ(refusal("world { \"id\" \"1").code, "truncated");
}

TEST(HammerBadInput, AFlawInAVmfHasItsLine) {
    for (const char* const line :
         {"}}", "{", "\"a\" \"b\" c\" d", "\"lone\"\n\"a\" \"b\"", "solid { side { } }",
          "solid { side { \"plane\" \"(0 0 0) (0,5 1 0) (1 0 0)\" } }",
          "solid { side { dispinfo { \"power\" \"9\" } } }",
          "solid { side { dispinfo { \"power\" \"2\" distances { \"row0\" \"1 2 3\" } } } }",
          "solid { side { dispinfo { \"power\" \"2\" distances { \"row5\" \"1 2 3 4 5\" } } } }"})
        EXPECT_EQ(refusal(concat("world {\n", line, "\n}\n")).origin.line, 2U) << line;
}

TEST(HammerBadInput, AVmfMayHaveCommentsUnknownBlocksAndBackslashes) {
    const std::string text = "\xEF\xBB\xBF// saved\r\nworld { future { deep { } } \"path\" \"c:\\maps\\\" }\r\n";
    EXPECT_TRUE(vmf::is_vmf(text));
    EXPECT_EQ(text_of(HammerHost().read(text).entities.at(0), "path"), "c:\\maps\\");
}

TEST(HammerBadInput, AnUnknownVersionIsNamed) {
    EXPECT_THAT(refusal(Rmf{.version = 35}.file({})).what(), HasSubstr("version 3.5"));
    EXPECT_THAT(refusal(Jmf{.version = 200}.file({})).what(), HasSubstr("version 200"));
}

TEST(HammerBadInput, NumbersThatNoEditorSavesAreRefused) {
    const Rmf rmf;
    auto corners = box_corners();
    corners[0].x = std::numeric_limits<double>::quiet_NaN();
    EXPECT_EQ(refusal(rmf.file({rmf.solid(box_of(corners))})).code, "bad-number");
    EXPECT_EQ(refusal(rmf.file({Rmf::text("CMapWorld")})).code, "bad-object");
    const Error negative = refusal(floats({2.2}) + "RMF" + ints(-1));
    EXPECT_EQ(negative.code, "bad-count");
    EXPECT_EQ(negative.origin.offset, 7U);
    EXPECT_EQ(refusal(floats({2.2}) + "RMF" + ints(INT32_MAX)).code, "truncated");
}

TEST(HammerBadInput, AGroupInsideItselfIsAnErrorWithItsOffset) {
    Jmf jmf;
    jmf.add_group(1, 2);
    jmf.add_group(2, 1);
    const std::string file = jmf.file({});
    EXPECT_EQ(refusal(file).code, "group-cycle");
    EXPECT_EQ(refusal(file).origin.offset, file.find(jmf.groups[0]));
}

TEST(HammerLimits, AreNamedInTheRefusal) {
    const Rmf rmf;
    std::string nested = rmf.solid();
    Jmf jmf;
    for (int i = 1; i <= 129; ++i) {
        nested = rmf.group({nested});
        jmf.add_group(i, i - 1);
    }
    for (const std::string& deep : {rmf.file({nested}), jmf.file({}), repeated("hidden {", 100'000)})
        EXPECT_THAT(refusal(deep).what(), HasSubstr("128 levels"));

    const Shape many_faces(1025, cube()[0]);
    for (const std::string& file :
         {rmf.file({rmf.solid(many_faces)}), jmf.file({jmf.solid(many_faces)}), vmf_file(vmf_solid(many_faces))})
        EXPECT_THAT(refusal(file).what(), HasSubstr("1024 faces on one solid"));
    EXPECT_THAT(refusal(rmf.file({rmf.solid({std::vector<Vec3>(257)})})).what(), HasSubstr("256 corners"));
    EXPECT_THAT(refusal(repeated("entity{}", 100'001)).what(), HasSubstr("100000 entities"));
    EXPECT_THAT(
        refusal(vmf_file(repeated(vmf_solid({cube()[0]}, "", block("dispinfo", {{"power", "4"}})), 977))).what(),
        HasSubstr("500000 triangles"));
}

TEST(HammerSeeds, AreTheSampleFiles) {
    for (const auto& [name, bytes] : sample_files())
        EXPECT_TRUE(read_whole_file(source_path("tests/data/hammer/" + name)) == bytes) << name;
}

}  // namespace
}  // namespace levelc::test
