// The library's door, with real plugins linked in and no disk.
#include "tests/support/workspace.hpp"

#include <levelc/convert.hpp>

#include <gmock/gmock.h>

#include <future>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::string box_map(std::string_view keys = {}) {
    std::string text = concat("{\n\"classname\" \"worldspawn\"\n", keys, "{\n");
    for (const char* plane :
         {"( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 )", "( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )",
          "( 8 8 8 ) ( 8 8 9 ) ( 8 9 8 )", "( 8 8 8 ) ( 9 8 8 ) ( 8 8 9 )", "( 8 8 8 ) ( 8 9 8 ) ( 9 8 8 )"})
        append(text, plane, " brick [ 1 2 3 0 ] [ 3 1 5 0 ] 0 1 1\n");
    return text + "}\n}\n";
}

class Library : public testing::Test {
protected:
    Library() { add_linked_plugins(registry); }

    Result run(const std::string& map) { return convert({"game/maps/a.map", map}, request, files, registry); }

    static std::vector<std::string> lines_with(const Result& result, std::string_view code) {
        std::vector<std::string> lines;
        for (const Message& message : result.messages)
            if (message.diagnostic.code == code)
                lines.push_back(message_line(message));
        return lines;
    }

    const std::string brick = read_whole_file(source_path("docs/examples/textures/cellar/brick.png"));
    MemoryFileSystem files;
    Registry registry;
    Request request{.outputs = {{"a.glb"}}};
};

TEST_F(Library, GivesTheBytesOfEachOutput) {
    request.outputs = {{"a.lun"}, {"out/a.glb"}};

    const Result result = run(box_map());

    ASSERT_EQ(result.outputs.size(), 2U);
    EXPECT_EQ(result.outputs[1].file.path, "out/a.glb");
    EXPECT_THAT(result.outputs[1].file.bytes, testing::StartsWith("glTF"));
    EXPECT_EQ(result.outputs[0].counts.at(0), Count("triangles", 12));
}

TEST_F(Library, ReadsTheInputItsProfileAndItsImagesFromTheFileSystem) {
    files.add("game/maps/a.map", box_map());
    files.add("game/levelc.yaml", "transform: {scale: 2}");
    files.add("game/textures/Brick.png", brick);

    const Result result = prepare({"game/maps/a.map"}, {.triangles = true, .images = true}, request, files, registry);

    ASSERT_EQ(result.status, Status::success);
    EXPECT_TRUE(result.outputs.empty());
    const Scene& scene = result.scenes.at(0);
    EXPECT_EQ(scene.mesh.triangles.size(), 12U);
    EXPECT_EQ(scene.records.at(0).bounds.max, (Vec3{16, 16, 16}));
    EXPECT_THAT(lines_with(result, "missing-image"), testing::IsEmpty());
}

TEST_F(Library, AFailureIsInTheResult) {
    const Result result = run("{\n\"classname\" \"worldspawn\"\n{\n( 0 0 x");

    EXPECT_EQ(result.status, Status::failure);
    EXPECT_THAT(message_line(result.messages.at(0)), testing::StartsWith("game/maps/a.map:4:"));
}

TEST_F(Library, ALeaksTrailIsReturnedNotWritten) {
    request.profile.settings = {"optimize.require_seal=true"};

    const Result result = run(box_map() + "{\n\"classname\" \"light\"\n\"origin\" \"4 4 32\"\n}\n");

    EXPECT_EQ(result.status, Status::failure);
    EXPECT_EQ(result.evidence.at(0).path, "game/maps/a.pts");
    EXPECT_THAT(result.evidence.at(0).bytes, testing::StartsWith("4 4 32\n"));
}

TEST_F(Library, AStopEndsAConversionAtTheNextStep) {
    std::stop_source source;
    std::vector<std::string> steps;
    request.stop = source.get_token();
    request.progress = [&](std::string_view, std::string_view step, double) {
        steps.emplace_back(step);
        if (step == "build")
            source.request_stop();
    };

    const Result result = run(box_map());

    EXPECT_EQ(result.status, Status::failure);
    EXPECT_EQ(result.messages.back().diagnostic.code, "cancelled");
    EXPECT_EQ(steps.back(), "build");
}

TEST_F(Library, ConversionsAtOnceGiveWhatEachWouldAlone) {
    files.add("game/textures/brick.png", brick);
    std::vector<std::future<Result>> results(4);

    for (std::future<Result>& result : results)
        result = std::async(std::launch::async, [&] { return run(box_map()); });

    const std::string alone = run(box_map()).outputs.at(0).file.bytes;
    for (std::future<Result>& result : results)
        EXPECT_EQ(result.get().outputs.at(0).file.bytes, alone);
}

TEST_F(Library, WhatALevelNamesOutsideItsProjectIsMissingUntilItsFolderIsAllowed) {
    files.add("private/brick.png", brick);
    files.add("maps elsewhere/secret.map", box_map());
    const std::string map = box_map("\"_tb_textures\" \"../../private\"\n") +
                            "{\n\"classname\" \"misc_external_map\"\n\"_external_map\" \"/maps elsewhere/secret.map\"\n"
                            "\"_external_map_classname\" \"func_wall\"\n}\n";

    request.profile.allowed_paths = {"private"};
    EXPECT_THAT(lines_with(run(map), "outside-project"), ElementsAre(HasSubstr("add --allow \"/maps elsewhere\" or")));
    request.profile.allowed_paths = {"maps elsewhere"};
    EXPECT_THAT(lines_with(run(map), "outside-project"),
                ElementsAre(testing::AllOf(HasSubstr("warning: "), HasSubstr("add --allow /private or"))));

    request.confine = true;
    const Result refused = run(map);
    EXPECT_EQ(refused.status, Status::failure);
    EXPECT_THAT(lines_with(refused, "outside-project"), ElementsAre(HasSubstr("error: ")));
    request.profile.allowed_paths.emplace_back("private");
    EXPECT_EQ(run(map).status, Status::success);
}

TEST_F(Library, AFoundProfileIsNotTheUsersWordAndANamedOneIs) {
    files.add("private/brick.png", brick);
    files.add("private/a.fgd", "@include \"b.fgd\"");
    files.add("private/b.fgd", "@SolidClass = worldspawn []");
    files.add("game/levelc.yaml", "textures: {paths: [../private]}\nentities: {definitions: ../private/a.fgd}");
    request.confine = true;

    EXPECT_EQ(run(box_map()).status, Status::failure);

    request.profile.name = "game/levelc.yaml";
    const Result named = run(box_map());
    EXPECT_EQ(named.status, Status::success);
    EXPECT_THAT(lines_with(named, "outside-project"), testing::IsEmpty());
}

TEST_F(Library, WithoutAMapsFolderTheProjectIsTheMapsOwnWithTheTexturesBesideIt) {
    files.add("home/textures/brick.png", brick);
    files.add("home/photos/brick.png", brick);
    request.confine = true;

    EXPECT_EQ(convert({"home/pack/a.map", box_map()}, request, files, registry).status, Status::success);
    EXPECT_EQ(
        convert({"home/pack/a.map", box_map("\"_tb_textures\" \"../photos\"\n")}, request, files, registry).status,
        Status::failure);
}

TEST_F(Library, AFileDoesNotHideAFolderWithItsExtension) {
    files.add("game/textures/notes.v2", "");
    files.add("game/textures/set.v2/brick.png", brick);

    EXPECT_THAT(lines_with(run(box_map()), "missing-image"), testing::IsEmpty());
}

TEST_F(Library, NoExceptionOfAPluginGetsPastTheGuard) {
    static constexpr ImageSource sources[] = {
        {.name = "odd",
         .extensions = ".odd",
         .size = [](const File&, std::string_view, Context&) -> ImageSize { throw 1; },
         .decode = [](const File&, std::string_view, Context&) -> Image { throw 1; }}};
    static constexpr Option options[] = {{.key = "odd.rule", .check = [](const Value&) { throw 1; }}};
    static constexpr Reader readers[] = {{.name = "odd",
                                          .extensions = ".odd",
                                          .recognizes = [](std::string_view) -> bool { throw 1; },
                                          .read = [](const File&, Context&) { return Scene(); }}};
    static constexpr Plugin plugin{.readers = readers, .image_sources = sources, .options = options};
    registry.add("odd.so", plugin);
    files.add("game/textures/brick.odd", "?");

    EXPECT_THAT(lines_with(run(box_map()), "plugin-failed"), ElementsAre(HasSubstr("the image source odd failed")));
    EXPECT_THAT(lines_with(convert({"a.odd", "?"}, request, files, registry), "plugin-failed"),
                ElementsAre(HasSubstr("the reader odd of odd.so failed")));
    request.profile.settings = {"odd.rule=1"};
    EXPECT_THAT(lines_with(run(box_map()), "plugin-failed"), ElementsAre(HasSubstr("the check of odd.rule failed")));
}

TEST(MessageLine, SpellsOutWhatWouldSteerATerminal) {
    const Message message{"a\x9B.map", {Severity::note, {}, "odd", "\x1B[2J \xE2\x80\xAE \xE2\x81\xA6 caf\xC3\xA9"}};

    EXPECT_EQ(message_line(message), "a\\u009b.map: note: \\x1b[2J \\u202e \\u2066 caf\xC3\xA9 [odd]");
}

}  // namespace
}  // namespace levelc::test
