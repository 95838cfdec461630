// The host with a toy format: each word of a file is an entity's class, or makes the plugin misbehave.
#include "framework/core/conversion.hpp"

#include "framework/cli/depfile.hpp"
#include "framework/core/plugin_set.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/native.hpp>

#include <gmock/gmock.h>

namespace levelc::core {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

Scene read_words(const File& file, Context& context) {
    Scene scene;
    for (const std::string_view word : split(file.bytes)) {
        if (word == "throw")
            throw std::out_of_range("oops");
        if (word == "throw-int")
            throw 1;
        if (word == "orphan")
            scene.brushes.push_back({.entity = 7});
        if (word == "warn")
            context.warn({file.id, 2, 3}, "odd", "odd word");
        if (word == "error")
            context.report({Severity::error, {file.id, 1, 1}, "bad", "bad word"});
        if (word == "leak")
            context.write_evidence(".pts", "trail");
        if (word == "sound")
            scene.kind = "sound";
        if (word.starts_with('<'))
            scene.entities =
                context.read_scene(context.read_file(concat(folder_of(file.path), word.substr(1))).value()).entities;
        else
            scene.entities.push_back({std::string(word)});
    }
    return scene;
}

std::vector<Scene> read_word_pack(const File& file, Context& /*context*/) {
    std::vector<Scene> scenes;
    for (const std::string_view word : split(file.bytes))
        scenes.push_back({.name = std::string(word), .entities = {{std::string(word)}}});
    return scenes;
}

void write_words(const Scene& scene, WriteContext& context) {
    for (const Entity& entity : scene.entities) {
        context.write(entity.class_name + ' ');
        if (entity.class_name.starts_with('>'))
            context.write_side_file(entity.class_name.substr(1), "side");
    }
    context.measure("words.count", concat(scene.entities.size()));
}

constexpr Pass shout[] = {{.name = "shout", .run = [](Scene& scene, Context&) { scene.entities.push_back({"!"}); }}};
constexpr Pass listed_passes[] = {
    {.name = "ask", .run = [](Scene& scene, Context&) { scene.entities.push_back({"?"}); }}};

constexpr Reader word_readers[] = {
    {.name = "words", .extensions = ".words", .read = read_words},
    {.name = "magic",
     .extensions = ".words",
     .recognizes = [](std::string_view bytes) { return bytes.starts_with("magic"); },
     .read = read_words},
    {.name = "pack", .extensions = ".pack", .read_pack = read_word_pack},
    {.name = "tree", .extensions = ".tree", .read_pack = read_word_pack, .folder_index = "index.tree"},
};
constexpr Writer word_writers[] = {
    {.name = "loud", .extensions = ".loud .out", .write = write_words, .passes = shout},
    {.name = "plain", .extensions = ".out .words", .write = write_words},
    {.name = "bundle",
     .extensions = ".bundle",
     .write_pack =
         [](std::span<const Scene> scenes, WriteContext& context) {
             for (const Scene& scene : scenes)
                 write_words(scene, context);
         }},
    {.name = "wave", .extensions = ".wav", .kinds = "sound", .write = write_words},
    {.name = "broken",
     .extensions = ".broken",
     .write = [](const Scene&, WriteContext&) { throw std::runtime_error("no ink"); }},
};
constexpr Plugin word_plugin{.readers = word_readers, .writers = word_writers, .passes = listed_passes};

class Converting : public testing::Test {
protected:
    Converting() { registry.add("words.so", word_plugin); }

    std::string path(const std::string& name) const { return name.empty() ? "" : (workspace.folder() / name).string(); }

    Result run(std::string_view content, const std::vector<std::string>& outputs = {""},
               const std::string& input = "a.words") {
        workspace.write(input, content);
        request.outputs.clear();
        for (const std::string& output : outputs)
            request.outputs.push_back({path(output)});
        Result result = convert({path(input)}, request, disk_file_system(), registry);
        commit_result(result);
        return result;
    }

    static std::string failure_of(const Result& result) {
        const Diagnostic& last = result.messages.at(result.messages.size() - 1).diagnostic;
        return result.status == Status::success ? "success" : concat(last.code, ": ", last.message);
    }

    std::vector<std::string> files() const { return disk_file_system().list(workspace.folder().string()); }

    test::Workspace workspace;
    Registry registry;
    Request request{.preferred = {"plain"}};
};

TEST_F(Converting, TheDefaultOutputIsBesideTheInputAndThePreferredWriterWinsATie) {
    EXPECT_EQ(run("a b", {"", "named.out", "new/"}, "A.b.WORDS").status, Status::success);

    EXPECT_EQ(workspace.read("A.b.out"), "a b ");
    EXPECT_EQ(workspace.read("named.out"), "a b ");
    EXPECT_EQ(workspace.read("new/A.b.out"), "a b ");
}

TEST_F(Converting, ContentDecidesBetweenReadersAndWhereTheExtensionIsUnknown) {
    EXPECT_EQ(run("plain").reader, "words");
    EXPECT_EQ(run("magic").reader, "magic");
    EXPECT_EQ(run("magic", {""}, "a.txt").reader, "magic");
    EXPECT_THAT(failure_of(run("plain", {""}, "a.txt")), HasSubstr("unknown-format"));
}

TEST_F(Converting, EachOutputIsWhatItWouldBeAlone) {
    request.profile.settings = {"passes=ask"};

    run("a", {"1.out", "2.loud", "3.out"});

    EXPECT_EQ(workspace.read("1.out"), "a ? ");
    EXPECT_EQ(workspace.read("2.loud"), "a ? ! ");
    EXPECT_EQ(workspace.read("3.out"), "a ? ");
}

TEST_F(Converting, OneFailingOutputHoldsBackAllOfThem) {
    workspace.write("1.out", "earlier");

    EXPECT_EQ(failure_of(run("a", {"1.out", "2.broken"})),
              "plugin-failed: the writer broken of words.so failed: no ink");
    EXPECT_THAT(failure_of(run("a", {"1.out", "new/", "absent/2.out"})), HasSubstr("cannot-write"));

    EXPECT_EQ(workspace.read("1.out"), "earlier");
    EXPECT_THAT(files(), ElementsAre("1.out", "a.words"));
}

TEST_F(Converting, AFaultOfAPluginNamesIt) {
    EXPECT_EQ(failure_of(run("throw")), "plugin-failed: the reader words of words.so failed: oops");
    EXPECT_THAT(failure_of(run("throw-int")), HasSubstr("the reader words of words.so failed"));
    EXPECT_EQ(failure_of(run("orphan")),
              "plugin-bad-scene: the reader words of words.so made an invalid scene: brush 0 refers to entity 7, of 1");
}

TEST_F(Converting, AReportedErrorFailsAndSoDoesAWarningUnderStrict) {
    EXPECT_EQ(failure_of(run("error")), "bad: bad word");
    request.strict = true;
    EXPECT_THAT(failure_of(run("warn warn")), HasSubstr("strict: 1 warning"));
    EXPECT_THAT(files(), ElementsAre("a.words"));
}

TEST_F(Converting, FormatsThatCannotMeetAreRefusedWithTheOnesThatCan) {
    EXPECT_EQ(failure_of(run("sound")),
              "formats-do-not-meet: the writer plain takes 3D level data, and this is sound data; use --to wave");
}

TEST_F(Converting, NoFileThatWasReadIsOverwrittenUnderAnyName) {
    workspace.write("b.words", "b");
    std::filesystem::create_symlink("a.words", path("link.out"));

    for (const char* output : {"a.words", "./a.words", "link.out", "b.words"})
        EXPECT_THAT(failure_of(run("<b.words", {output})), HasSubstr("overwrites-input")) << output;
}

TEST_F(Converting, ALinkIsWrittenThroughAndPermissionsAreKept) {
    using std::filesystem::perms;
    workspace.write("real.out", "earlier");
    std::filesystem::permissions(path("real.out"), perms::owner_read | perms::owner_write);
    std::filesystem::create_symlink("real.out", path("link.out"));

    run("a", {"link.out"});

    EXPECT_EQ(workspace.read("real.out"), "a ");
    EXPECT_EQ(std::filesystem::status(path("real.out")).permissions(), perms::owner_read | perms::owner_write);
}

TEST_F(Converting, SideFilesStayInsideTheOutputsFolder) {
    for (const char* word : {">../x", ">a/../../x", ">..\\x", ">/x", ">C:/x", ">"})
        EXPECT_THAT(failure_of(run(word, {"out/"})), HasSubstr("unsafe-side-file")) << word;

    run(">images/x", {"out/"});
    EXPECT_EQ(workspace.read("out/images/x"), "side");
}

TEST_F(Converting, SideFilesAreFoundInAnyCaseAndWithEitherSlash) {
    workspace.write("Parts/Door.words", "door");

    run("<PARTS\\door.WORDS");

    EXPECT_EQ(workspace.read("a.out"), "door ");
}

TEST_F(Converting, AFileThatIncludesItselfMeetsTheLimit) {
    EXPECT_THAT(failure_of(run("<a.words")), HasSubstr("limit of 32"));
}

TEST_F(Converting, APackGoesIntoAFolderUnderSafeNames) {
    run("one ../two", {"out/"}, "p.pack");

    EXPECT_THAT(disk_file_system().list(path("out")), ElementsAre("p-.._two.out", "p-one.out"));
    EXPECT_THAT(failure_of(run("one two", {"x.words"}, "p.pack")),
                testing::AllOf(HasSubstr("holds 2 levels"), HasSubstr("--to plain -o levels/")));
    EXPECT_THAT(failure_of(run("one two", {"x.wav"}, "p.pack")), HasSubstr("formats-do-not-meet"));
}

TEST_F(Converting, APackWriterGetsEveryLevelForOneFile) {
    run("one two", {"all.bundle"}, "p.pack");

    EXPECT_EQ(workspace.read("all.bundle"), "one two ");
}

TEST_F(Converting, AFolderIsReadThroughItsIndexAndKeepsItsSubfoldersUnderSafeNames) {
    workspace.write("set/index.tree", "easy/one hard/one ../CON");
    request.outputs = {{path("out/")}};

    Result result = convert({path("set")}, request, disk_file_system(), registry);
    commit_result(result);

    EXPECT_EQ(workspace.read("out/hard/one.out"), "hard/one ");
    EXPECT_THAT(disk_file_system().list(path("out")), ElementsAre(".._", "easy", "hard"));
    EXPECT_THAT(disk_file_system().list(path("out/.._")), ElementsAre("_CON.out"));
}

TEST_F(Converting, ALinkThatCameWithTheLevelLeadsNoWriteOutOfTheOutputsFolder) {
    workspace.write("private/notes", "mine");
    workspace.write("pack/a.words", "");
    for (const char* name : {"pack/a.out", "pack/side", "pack/a.pts"})
        std::filesystem::create_symlink("../private/notes", path(name));
    std::filesystem::create_directory_symlink("../private", path("pack/images"));

    EXPECT_THAT(failure_of(run("a", {""}, "pack/a.words")), HasSubstr("output-link"));
    for (const char* word : {">side", ">images/notes", ">images/new"})
        EXPECT_THAT(failure_of(run(word, {"pack/b.out"}, "pack/a.words")), HasSubstr("output-link")) << word;
    run("leak", {"b.out"}, "pack/a.words");
    EXPECT_EQ(workspace.read("a.pts"), "trail") << "it goes beside the output";

    EXPECT_EQ(workspace.read("private/notes"), "mine");
    EXPECT_THAT(disk_file_system().list(path("private")), ElementsAre("notes"));
}

TEST_F(Converting, ALinkOutOfTheProjectIsRefused) {
    workspace.write("private/b.words", "secret");
    workspace.write("pack/a.words", "");
    std::filesystem::create_symlink("../private/b.words", path("pack/b.words"));

    const Result result = run("<b.words", {"a.out"}, "pack/a.words");
    EXPECT_THAT(result.messages.back().diagnostic.message, HasSubstr("private/b.words"));
    EXPECT_THAT(workspace.read("a.out"), testing::Not(HasSubstr("secret")));
    request.confine = true;
    EXPECT_THAT(failure_of(run("<b.words", {"b.out"}, "pack/a.words")), HasSubstr("outside-project"));
    EXPECT_EQ(convert({path("pack/b.words")}, request, disk_file_system(), registry).status, Status::failure);
}

TEST_F(Converting, TheReportHasDiagnosticsAndAPluginsMeasures) {
    const Result result = run("warn b");

    const std::string json = report_json({&result, 1});

    EXPECT_THAT(json, HasSubstr("\"line\": 2, \"column\": 3, \"message\": \"odd word\""));
    EXPECT_THAT(json, HasSubstr("\"words\": {\n    \"count\": 2\n  }"));
}

TEST(Depfile, EscapesNamesAndListsOnlyFilesThatExist) {
    const FileStamp file{FileKind::file};
    const Result result{.outputs = {{.file = {"out/a b.lun"}}},
                        .dependencies = {{"#1$.png", file}, {"absent", {}}, {"a;b", file}}};

    EXPECT_EQ(cli::depfile_of({&result, 1}, "/here").text,
              "out/a\\ b.lun: \\\n  \\#1$$.png \\\n  levelc-always\n\n\\#1$$.png:\n\nlevelc-always:\n");
}

TEST(Depfile, AvoidsANameThatNinjaCannotReadOrSaysSo) {
    const FileStamp file{FileKind::file};
    const Result result{.outputs = {{.file = {"a.lun"}}},
                        .dependencies = {{"/o'brien/a.png", file}, {"R&D/b.png", file}}};

    const cli::Depfile depfile = cli::depfile_of({&result, 1}, "/o'brien");

    EXPECT_THAT(depfile.text, testing::StartsWith("a.lun: \\\n  a.png \\\n  R&D/b.png\n"));
    EXPECT_THAT(depfile.warnings, ElementsAre(testing::Field(&Message::file, "R&D/b.png")));
}

TEST(PluginTables, OneThatRepeatsANameOrLacksAFunctionIsSkippedAndTheRestWork) {
    static constexpr Writer idle[] = {{.name = "idle"}};
    static constexpr Option scale_as_text[] = {{.key = "transform.scale"}};
    static constexpr Plugin incomplete{.writers = idle}, contrary{.options = scale_as_text};
    PluginSet plugins;
    plugins.add_table("first", word_plugin);
    plugins.add_table("second", word_plugin);
    plugins.add_table("third", incomplete);
    plugins.add_table("fourth", contrary);

    std::vector<std::string> problems;
    for (const Message& problem : plugins.take_problems())
        problems.push_back(concat(problem.file, ' ', problem.diagnostic.code));

    EXPECT_THAT(problems,
                ElementsAre("second plugin-repeats-name", "third plugin-bad-table", "fourth plugin-repeats-name"));
    EXPECT_EQ(plugins.reader("words").module, "first");
}

TEST(MessageLog, CountsWhatItCannotKeep) {
    MessageLog log;
    for (std::uint32_t line = 1; line <= 1500; ++line)
        log.warn({0, line}, "odd", "odd");

    const std::vector<Message> messages = log.messages(Files(disk_file_system()), "a.map");

    EXPECT_EQ(log.warnings(), 1500U);
    EXPECT_EQ(messages.size(), 1000U);
    EXPECT_EQ(messages.back().unkept_repeats, 500U);
}

}  // namespace
}  // namespace levelc::core
