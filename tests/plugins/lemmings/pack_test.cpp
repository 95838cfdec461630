#include <gmock/gmock.h>
#include <levelc/entity.hpp>

#include <random>

#include "formats/lvl/dat.hpp"
#include "tests/plugins/lemmings/converter.hpp"

namespace levelc::lemmings {
namespace {

std::vector<std::string> sections_of(const std::string& pack) {
    std::vector<std::string> sections;
    for (const lvl::Section& section : lvl::unpack(pack))
        sections.push_back(section.bytes);
    return sections;
}

TEST(ClassicPack, AnyLevelsComeBackInOrder) {
    std::mt19937 random(7);
    std::vector<std::string> levels;
    std::vector<Scene> scenes;
    for (const unsigned variety : {1U, 2U, 16U, 256U, 3U}) {
        std::string& bytes = levels.emplace_back(lvl::file_size, 0);
        std::ranges::generate(bytes, [&] { return static_cast<char>(random() % variety); });
        scenes.push_back(to_scene(lvl::parse(bytes)));
    }
    Converter converter;
    write_pack(scenes, converter);
    EXPECT_EQ(sections_of(std::exchange(converter.output, {})), levels);

    converter.set("lvl.per_file", "2");
    converter.output_name = "game/LEVEL008.DAT";
    write_pack(scenes, converter);
    EXPECT_EQ(sections_of(converter.output), (std::vector{levels[0], levels[1]}));
    EXPECT_EQ(sections_of(converter.side_files.at("LEVEL009.DAT")), (std::vector{levels[2], levels[3]}));
    EXPECT_EQ(sections_of(converter.side_files.at("LEVEL010.DAT")), std::vector{levels[4]});
}

TEST(ClassicPack, OhNosFileNameGivesOhNosNumbers) {
    Converter converter;
    converter.output_name = "DLVEL000.DAT";
    write_pack(std::vector{converter.read("STYLE rock")}, converter);

    EXPECT_EQ(lvl::parse(sections_of(converter.output).at(0)).ground, 1);
}

class NeoLemmixPack : public testing::Test {
protected:
    NeoLemmixPack() {
        converter.add_file("p/Tame/levels.nxmi", "LEVEL z.nxlv\r\nLEVEL A.nxlv\r\n");
        for (const std::string name : {"Tame/z", "Tame/a", "Havoc/b", "Havoc/a"})
            converter.add_file("p/" + name + ".nxlv", "TITLE " + name);
        converter.add_file("p/old.lvl", lvl::print({.title = "old"}));
    }

    std::vector<std::string> read(const std::string& index) {
        std::vector<std::string> levels;
        for (const Scene& scene : read_nxlv_pack(converter.add_file("p/levels.nxmi", index), converter))
            levels.push_back(concat(scene.name, ": ", text_of(scene.entities[0], "TITLE")));
        return levels;
    }

    Converter converter;
};

TEST_F(NeoLemmixPack, KeepsRanksAndOrder) {
    const std::string index = "LEVEL old.lvl\n$GROUP\nFOLDER Tame\n$END\n$GROUP\nFOLDER Havoc\n$END\n";

    EXPECT_THAT(read(index), testing::ElementsAre("01-Tame/01-z: Tame/z", "01-Tame/02-A: Tame/a",
                                                  "02-Havoc/01-a: Havoc/a", "02-Havoc/02-b: Havoc/b", "03-old: old"));
    converter.set("lvl.index", "2");
    EXPECT_THAT(read(index), testing::ElementsAre("02-Havoc/01-a: Havoc/a"));
}

TEST_F(NeoLemmixPack, AMistakeIsAnErrorOnItsLine) {
    const std::pair<const char*, const char*> cases[] = {
        {"LEVEL gone.nxlv", "missing-file 2"},
        {"$GROUP\nFOLDER Gone", "missing-file 3"},
        {"$GROUP\nNAME a", "bad-pack 2"},
        {"LEVEL ../p/old.lvl", "bad-pack 2"},
        {"LEVEL /p/old.lvl", "bad-pack 2"},
        {"$GROUP\nFOLDER Tame\\..\\..", "bad-pack 3"},
        {"LEVEL", "bad-pack 2"},
        {"TITLE a", "bad-pack 0"},
    };
    for (const auto& [lines, expected] : cases) {
        const Error error = test::error_of([&, text = lines] { read(concat("BASE\n", text)); });
        EXPECT_EQ(concat(error.code, ' ', error.origin.line), expected) << lines;
    }
}

TEST_F(NeoLemmixPack, RefusesAnEndlessList) {
    std::string index;
    for (int i = 0; i < 4000; ++i)
        index += "$GROUP\nFOLDER Tame\n$END\n";

    EXPECT_EQ(test::error_of([&] { read(index); }).code, "limit");
}

}  // namespace
}  // namespace levelc::lemmings
