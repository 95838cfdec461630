// Stand-in formats: an ".img" file holds its one row of pixels, and a ".box" archive the names of its members.
#include "framework/core/images/image_library.hpp"
#include "framework/passes/pipeline.hpp"
#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>

namespace levelc::core {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

/// Each image says where it came from, in place of a PNG.
Image decode_stand_in(const File& file, std::string_view member, Context& context) {
    context.summarize(std::string(file.path));
    if (file.bytes == "broken")
        throw Error({.file = file.id}, "bad-image", "it is broken");
    const std::string_view pixels = member.empty() ? file.bytes : "rgba";
    return {static_cast<std::uint32_t>(pixels.size() / 4),
            1,
            {pixels.begin(), pixels.end()},
            concat(file.path, member.empty() ? "" : ":", member)};
}

ImageSize size_stand_in(const File& file, std::string_view /*member*/, Context& /*context*/) {
    if (file.bytes.starts_with("alt "))
        throw Error({.file = file.id}, "bad-image", "this is not an .img");
    if (file.bytes == "vast")
        return {8192, 8192};
    return {file.bytes == "head" ? 8U : 16U, 32};
}

std::vector<std::string> list_stand_in(const File& file, Context& /*context*/) {
    const auto names = split(file.bytes);
    return {names.begin(), names.end()};
}

std::string copy_stand_in(const File& file, std::string_view /*member*/, Context& /*context*/) {
    return file.bytes == "broken" ? "" : "copy";
}

constexpr ImageSource single_files{.size = size_stand_in, .decode = decode_stand_in, .as_png = copy_stand_in};
constexpr ImageSource archives{.list = list_stand_in, .size = size_stand_in, .decode = decode_stand_in};

/// A second format, whose files hold "alt one".
constexpr ImageSource alternative{
    .size =
        [](const File& file, std::string_view, Context&) {
            return file.bytes == "alt one" ? ImageSize{1, 1} : throw Error({}, "not-alt", "this is not an .alt");
        },
    .decode = [](const File&, std::string_view, Context&) { return Image{1, 1, {1, 2, 3, 4}, "alternative"}; }};

/// A ".solo" file is an ".img" that can also be decoded without a Context.
constexpr ImageSource solo_files{
    .size = [](const File& file, std::string_view,
               Context&) { return ImageSize{static_cast<std::uint32_t>(file.bytes.size() / 4), 1}; },
    .decode = decode_stand_in,
    .decode_alone =
        [](const File& file) {
            if (file.bytes == "broken")
                throw Error({}, "bad-image", "it is broken");
            return Image{static_cast<std::uint32_t>(file.bytes.size() / 4), 1, {file.bytes.begin(), file.bytes.end()}};
        }};

const ImageSource* stand_in_for(std::string_view extension) {
    if (extension == ".solo")
        return &solo_files;
    return extension == ".img" ? &single_files : extension == ".box" ? &archives : nullptr;
}

class TextureLookup : public testing::Test {
protected:
    TextureLookup() {
        context.add_file("maps/a.map", "");
        context.declare(passes::options());
        search({});
    }

    void add(std::initializer_list<const char*> paths) {
        for (const char* path : paths)
            context.add_file(path, "rgba");
    }

    void search(std::initializer_list<const char*> paths) {
        Value list{.kind = Value::Kind::list};
        for (const char* path : paths)
            list.items.push_back({.kind = Value::Kind::scalar, .text = path});
        context.set("textures.paths", list);
    }

    void hint(const std::vector<std::string>& hints) { library.set_hints(hints); }

    std::string source_of(std::string_view name) {
        const auto image = library.image(name);
        return image ? image->png : "nowhere";
    }

    test::FakeContext context;
    ImageLibrary library{
        context,
        {.source_of = stand_in_for,
         .all_sources = [] { return std::vector{&archives, &single_files, &alternative}; },
         .peek = [](const std::string& path, std::size_t) { return path == "art/huge.img" ? "head" : ""; },
         .read_once =
             [this](std::string_view path) {
                 const auto file = context.read_file(path);
                 return file ? std::optional(LooseFile{std::string(file->path), std::string(file->bytes)})
                             : std::nullopt;
             },
         .hold = [this](const std::string& name, const std::string&) { return context.read_file(name).value(); }}};
};

TEST_F(TextureLookup, IgnoresLetterCaseAndTheKindOfSlash) {
    add({"art/Castle/Wall.IMG", "art/notes.txt"});
    search({"art"});
    for (const char* name : {"castle/wall", "CASTLE\\WALL", "wall", "castle/wall.img"})
        EXPECT_EQ(source_of(name), "art/Castle/Wall.IMG") << name;
    EXPECT_EQ(source_of("notes"), "nowhere");
}

TEST_F(TextureLookup, KnowsTheSpellingsThatFileSystemsForce) {
    add({"art/star_water.img", "art/#lava.img", "art/plus_0lamp_fbr.img", "art/exit.img", "art/exit_fbr.img"});
    search({"art"});
    EXPECT_EQ(source_of("*water"), "art/star_water.img");
    EXPECT_EQ(source_of("*LAVA"), "art/#lava.img");
    EXPECT_EQ(source_of("+0lamp"), "art/plus_0lamp_fbr.img");
    EXPECT_EQ(source_of("exit"), "art/exit.img");
    EXPECT_EQ(source_of("exit_fbr"), "art/exit_fbr.img");
}

TEST_F(TextureLookup, NeverTakesANamesakeFromAnotherSet) {
    add({"art/dungeon/wall.img", "art/floor.img", "more/castle/floor.img"});
    search({"art", "more"});
    EXPECT_EQ(source_of("castle/wall"), "nowhere");
    EXPECT_EQ(source_of("castle/floor"), "more/castle/floor.img");
    EXPECT_EQ(source_of("cave/floor"), "art/floor.img");
}

TEST_F(TextureLookup, PrefersNamedPathsThenHintsThenTheFolderBesideTheMap) {
    add({"art/a.img", "maps/set/a.img", "maps/set/b.img", "maps/textures/b.img", "maps/textures/c.img",
         "maps/../textures/d.img"});
    search({"art"});
    hint({"set"});
    EXPECT_EQ(source_of("a"), "art/a.img");
    EXPECT_EQ(source_of("b"), "maps/set/b.img");
    EXPECT_EQ(source_of("c"), "maps/textures/c.img");
    EXPECT_EQ(source_of("d"), "maps/../textures/d.img");
}

TEST_F(TextureLookup, FindsAnotherComputersArchivesByFileName) {
    context.add_file("maps/near.box", "a");
    context.add_file("art/wads/Far.box", "a b");
    context.add_file("art/another.box", "b c");
    search({"art"});
    hint({"C:\\Quake\\NEAR.BOX", "/home/ann/far.box"});
    EXPECT_EQ(source_of("A"), "maps/near.box:a");
    EXPECT_EQ(source_of("b"), "art/wads/Far.box:b");
    EXPECT_EQ(source_of("c"), "art/another.box:c");
    EXPECT_THAT(context.codes(), IsEmpty());
}

TEST_F(TextureLookup, DecodesOnlyWhatIsUsedAndOnlyOnce) {
    add({"art/a.img", "art/b.img", "art/c.img"});
    search({"art"});
    EXPECT_EQ(library.size("a")->height, 32U);
    EXPECT_EQ(library.image("b"), library.image("B"));
    EXPECT_THAT(context.summary, ElementsAre("art/b.img"));
}

TEST_F(TextureLookup, CopiesAFileWithoutDecodingIt) {
    add({"art/a.img", "art/{net.img"});
    context.add_file("art/b.img", "broken");
    search({"art"});
    EXPECT_EQ(library.encoded("a")->png, "copy");
    EXPECT_EQ(library.encoded("a")->height, 32U);
    EXPECT_EQ(library.encoded("b"), nullptr);
    EXPECT_EQ(library.encoded("{net"), nullptr) << "its key colours must become holes";
    EXPECT_THAT(context.summary, IsEmpty());
    EXPECT_EQ(library.image("a")->rgba.size(), 4U);
}

TEST_F(TextureLookup, TakesASizeFromTheStartOfAFileWhereItCan) {
    add({"art/huge.img", "art/other.img"});
    search({"art"});
    EXPECT_EQ(library.size("huge")->width, 8U);
    EXPECT_EQ(library.size("other")->width, 16U);
}

TEST_F(TextureLookup, GoesByContentWhereTheExtensionIsWrong) {
    context.add_file("art/a.img", "alt one");
    context.add_file("art/b.img", "alt but broken");
    search({"art"});
    EXPECT_EQ(library.size("a")->width, 1U);
    EXPECT_EQ(library.image("a")->png, "alternative");
    EXPECT_EQ(source_of("b"), "nowhere");
    EXPECT_THAT(context.codes(), ElementsAre("bad-image"));
}

TEST_F(TextureLookup, DecodesNoMoreThanTheLimitInAll) {
    for (const char* path : {"art/a.img", "art/b.img", "art/c.img"})
        context.add_file(path, "vast");  // 256 MiB
    search({"art"});
    EXPECT_NE(library.image("a"), nullptr);
    EXPECT_NE(library.image("b"), nullptr);
    EXPECT_EQ(library.image("c"), nullptr);
    EXPECT_THAT(context.summary, ElementsAre("art/a.img", "art/b.img"));
    EXPECT_THAT(context.codes(), ElementsAre("images-too-large"));
}

TEST_F(TextureLookup, ReportsEachFaultOnce) {
    context.add_file("art/a.img", "broken");
    search({"typo", "art"});
    hint({"gone.box"});
    for (const char* name : {"a", "A", "b", "c"})
        EXPECT_EQ(source_of(name), "nowhere");
    EXPECT_THAT(context.codes(), ElementsAre("no-texture-path", "bad-image", "texture-source-not-found"));
}

TEST_F(TextureLookup, DecodesAheadWhatNeedsNoContextAndLeavesTheRestToTheLookup) {
    context.add_file("art/wide.solo", "\x10\x10\x10\xFF\x10\x10\x10\xFF\x10\x10\x10\xFF\x10\x10\x10\xFF");
    context.add_file("art/{net.solo", "\x9F\x5B\x53\xFF");
    context.add_file("art/bad.solo", "broken");
    add({"art/other.img"});
    search({"art"});

    library.decode_ahead(std::array<std::string_view, 6>{"wide", "WIDE", "{net", "bad", "other", "absent"}, 2);

    EXPECT_THAT(context.codes(), IsEmpty());
    EXPECT_THAT(library.image("wide", 2)->rgba, ElementsAre(16, 16, 16, 255, 16, 16, 16, 255));
    EXPECT_THAT(library.image("{net", 2)->rgba, ElementsAre(0, 0, 0, 0));
    EXPECT_NE(library.image("other", 2), nullptr);
    EXPECT_EQ(library.image("bad", 2), nullptr);
    EXPECT_THAT(context.summary, ElementsAre("art/other.img", "art/bad.solo")) << "only these came to `decode`";
    EXPECT_THAT(context.codes(), ElementsAre("bad-image"));
}

TEST_F(TextureLookup, ClearsTheKeyColourOfAFenceThatHasNoAlpha) {
    const std::string keyed =
        "\x9F\x5B\x53\xFF"
        "abc\xFF";
    context.add_file("art/{net.img", keyed);
    context.add_file("art/wall.img", keyed);
    context.add_file("art/{veil.img", keyed + "abc\x80");
    search({"art"});
    EXPECT_THAT(library.image("{net")->rgba, ElementsAre(0, 0, 0, 0, 'a', 'b', 'c', 255));
    EXPECT_EQ(source_of("{net"), "") << "the file no longer matches the pixels";
    EXPECT_EQ(library.image("wall")->rgba[3], 255);
    EXPECT_EQ(library.image("{veil")->rgba[3], 255);
}

}  // namespace
}  // namespace levelc::core
