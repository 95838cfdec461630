// What --watch keeps between conversions spares work, and changes nothing else.
#include "framework/core/conversion.hpp"
#include "tests/framework/games/project.hpp"

#include <atomic>
#include <map>

namespace levelc::test {
namespace {

using testing::HasSubstr;

// A format that counts the work on it: a ".row" file is one row of pixels.
std::atomic<int> rows_decoded = 0, rows_inspected = 0;

ImageSize size_of_row(const File& file, std::string_view /*entry*/, Context& /*context*/) {
    return {static_cast<std::uint32_t>(file.bytes.size() / 4), 1};
}

Image decode_row(const File& file, std::string_view entry, Context& context) {
    ++rows_decoded;
    return {size_of_row(file, entry, context).width, 1, {file.bytes.begin(), file.bytes.end()}};
}

std::optional<TextureFacts> inspect_row(const File& /*file*/, std::string_view /*entry*/) {
    ++rows_inspected;
    return std::nullopt;
}

/// Writes how many conversions in a row have left something in a kept place, and in an ordinary one.
void write_tally(const Scene& /*scene*/, WriteContext& context) {
    for (const std::string_view name : {"levelc.kept.tally", "tally"}) {
        std::shared_ptr<const void>& place = context.shared_work(name);
        const int count = 1 + (place ? *std::static_pointer_cast<const int>(place) : 0);
        place = std::make_shared<const int>(count);
        context.write(concat(count));
    }
}

constexpr ImageSource row_sources[] = {
    {.name = "row", .extensions = ".row", .size = size_of_row, .decode = decode_row, .facts = inspect_row}};
constexpr Writer tally_writers[] = {{.name = "tally", .extensions = ".tally", .write = write_tally}};
constexpr Plugin counting_plugin{.writers = tally_writers, .image_sources = row_sources};

std::string opaque_row(std::size_t pixels, char shade) {
    std::string row;
    for (std::size_t i = 0; i < pixels; ++i)
        row += {shade, static_cast<char>(8 * i), static_cast<char>(i), '\xFF'};
    return row;
}

/// All that a conversion stores, says and depends on.
std::string outcome_of(const Result& result) {
    std::string text = concat(static_cast<int>(result.status), '\n');
    for (const Message& message : result.messages)
        append(text, message_line(message), '\n');
    for (const Dependency& dependency : result.dependencies)
        append(text, dependency.path, '\n');
    for (const Listing& listing : result.listings)
        append(text, listing.folder, '*', listing.ending, '\n');
    for (const Output& output : result.outputs) {
        text += output.file.bytes;
        for (const OutputFile& file : output.side_files)
            append(text, file.path, file.bytes);
    }
    return text;
}

class Saving : public GameProject {
protected:
    Saving() {
        registry.add("counting", counting_plugin);
        request.outputs = {{"out/a.lun"}, {"out/a.grf"}};
        disk = {{path, level(screen("pane") + block("{net"))},
                {"game/textures/pane.row", opaque_row(32, 1)},
                {"game/textures/{net.row", opaque_row(64, 2)},
                {"game/textures/wall.png", png_with_alphas({255, 255})}};
    }

    Result converted(core::KeptWork* with) {
        MemoryFileSystem system;
        for (const auto& [name, bytes] : disk)
            system.add(name, bytes);
        return core::convert_keeping({path}, request, system, registry, with);
    }

    /// Converts as --watch does, and returns how many rows were decoded.
    int save() {
        rows_decoded = rows_inspected = 0;
        result = converted(&kept);
        kept.forget_unused();
        EXPECT_EQ(result.status, Status::success) << messages();
        return rows_decoded;
    }

    /// Whether the last change shows, and two saves in a row each give what a fresh conversion does.
    testing::AssertionResult shows_as_if_fresh() {
        const std::string before = outcome_of(result), fresh = outcome_of(converted(nullptr));
        if (before == fresh)
            return testing::AssertionFailure() << "the change has no effect";
        for (const char* turn : {"first", "second"}) {
            save();
            if (outcome_of(result) != fresh)
                return testing::AssertionFailure() << "the " << turn << " save differs, and says\n" << messages();
        }
        return testing::AssertionSuccess();
    }

    std::map<std::string, std::string> disk;
    core::KeptWork kept;
};

TEST_F(Saving, DecodesAndInspectsOnlyTheImagesThatChanged) {
    request.jobs = 2;
    EXPECT_EQ(save(), 2);
    EXPECT_EQ(rows_inspected, 1);  // the name of "{net" says that it has holes

    disk[path] += "{\n\"classname\" \"light\"\n\"origin\" \"32 32 32\"\n}\n";
    EXPECT_EQ(save(), 0);
    EXPECT_EQ(rows_inspected, 0);

    disk["game/textures/pane.row"] = opaque_row(32, 99);
    EXPECT_EQ(save(), 1);
    EXPECT_EQ(rows_inspected, 1);
}

TEST_F(Saving, FollowsAnImageThatIsChangedShadowedBrokenOrDeleted) {
    request.profile.texture_paths = {"art"};
    disk["art/other.row"] = opaque_row(8, 0);
    save();
    disk["game/textures/pane.row"] = opaque_row(32, 99);  // its size and stamp stay the same
    EXPECT_TRUE(shows_as_if_fresh());
    disk["game/textures/pane.row"][3] = 0;  // a hole, through which the far half of the hall shows
    EXPECT_TRUE(shows_as_if_fresh());
    disk["art/pane.png"] = png_with_alphas({255, 255, 255});
    EXPECT_TRUE(shows_as_if_fresh());
    disk["art/pane.png"].resize(50);
    EXPECT_TRUE(shows_as_if_fresh());
    EXPECT_THAT(messages(), HasSubstr("art/pane.png"));
    disk.erase("art/pane.png");
    EXPECT_TRUE(shows_as_if_fresh());
    disk.erase("game/textures/pane.row");
    EXPECT_TRUE(shows_as_if_fresh());
}

TEST_F(Saving, FollowsTheProfile) {
    save();
    for (const char* profile :
         {R"(textures: {color_keys: {"{": ["2 8 1"]}})", R"(textures: {color_keys: {"{": ["2 16 2"]}})",
          "surfaces: [{match: pane, format: colors4}]", "surfaces: [{match: pane, size: 8}]",
          "lunx: {texture_memory: 2000}", "lunx: {texture_memory: 400}", ""}) {
        disk["game/levelc.yaml"] = profile;
        EXPECT_TRUE(shows_as_if_fresh()) << profile;
    }
}

TEST_F(Saving, FollowsThePaletteThatAnImageNeedsAndRepeatsItsWarning) {
    disk[path] = level(block("e1/pool"));
    disk["game/textures/e1/pool.wal"] = sample("images/pool.wal");
    EXPECT_TRUE(shows_as_if_fresh());
    EXPECT_THAT(messages(), HasSubstr("[no-palette]"));
    for (const char shade : {'\x20', '\x70'}) {
        disk["game/pics/colormap.pcx"] = std::string(768, shade);
        EXPECT_TRUE(shows_as_if_fresh());
    }
}

TEST_F(Saving, JudgesAFileOutsideTheProjectEachTime) {
    disk[path] = level("\"_tb_textures\" \"/private\"\n" + block("photo"));
    disk["/private/photo.row"] = opaque_row(16, 3);
    request.profile.allowed_paths = {"/private"};
    EXPECT_EQ(save(), 1);
    request.profile.allowed_paths.clear();
    EXPECT_TRUE(shows_as_if_fresh());
    EXPECT_THAT(messages(), HasSubstr("[outside-project]"));
}

TEST_F(Saving, KeepsOnlyWhatTheLastOneUsed) {
    save();
    const std::size_t at_first = kept.bytes();
    for (char shade = 10; shade < 20; ++shade) {
        disk["game/textures/pane.row"] = opaque_row(32, shade);
        save();
    }
    EXPECT_EQ(kept.bytes(), at_first);
    disk["game/textures/pane.row"] = opaque_row(32, 1);
    EXPECT_EQ(save(), 1);
}

TEST_F(Saving, GivesAWriterWhatItLeftForThatInputInAKeptPlace) {
    request.outputs = {{"a.tally"}};
    const auto tally = [&](core::KeptWork* with) { return converted(with).outputs.at(0).file.bytes; };
    EXPECT_EQ(tally(&kept), "11");
    EXPECT_EQ(tally(&kept), "21");
    EXPECT_EQ(tally(nullptr), "11");
    disk[path = "game/maps/b.map"] = level("");
    EXPECT_EQ(tally(&kept), "11");
}

TEST(KeptWork, DropsWhatWouldPassItsLimit) {
    core::KeptWork kept(100);
    const auto result = std::make_shared<const int>(7);
    kept.keep("a", result, 59);
    kept.keep("b", result, 40);
    kept.keep("c", result, 39);
    EXPECT_EQ(kept.find("a"), result);
    EXPECT_EQ(kept.find("b"), nullptr);
    EXPECT_EQ(kept.find("c"), result);
    kept.keep("a", result, 9);
    EXPECT_EQ(kept.bytes(), 50U);
}

}  // namespace
}  // namespace levelc::test
