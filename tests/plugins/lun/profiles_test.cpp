// The table of built-in profiles in docs/profiles.md, row by row, through the command.
#include "formats/lun/lun.hpp"
#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>
#include <levelc/text.hpp>

namespace levelc::lun {
namespace {

using testing::Each;
using testing::ElementsAre;
using testing::Field;

/// A cube of 16 units whose least corner is at (x, 0, 0).
std::string cube(int x, std::string_view texture, int u_offset = 0) {
    const auto face = [&](const std::string& points, std::string_view u, std::string_view v) {
        return concat(points, ' ', texture, " [ ", u, ' ', u_offset, " ] [ ", v, " 0 ] 0 1 1\n");
    };
    const int end = x + 16;
    return "{\n" + face(concat("( ", x, " 0 0 ) ( ", x, " 1 0 ) ( ", x, " 0 1 )"), "0 1 0", "0 0 -1") +
           face(concat("( ", end, " 0 0 ) ( ", end, " 0 1 ) ( ", end, " 1 0 )"), "0 1 0", "0 0 -1") +
           face("( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 )", "1 0 0", "0 0 -1") +
           face("( 0 16 0 ) ( 1 16 0 ) ( 0 16 1 )", "1 0 0", "0 0 -1") +
           face("( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 )", "1 0 0", "0 -1 0") +
           face("( 0 0 16 ) ( 0 1 16 ) ( 1 0 16 )", "1 0 0", "0 -1 0") + "}\n";
}

std::string entity(std::string_view class_name, const std::string& body = {}) {
    return concat("{\n\"classname\" \"", class_name, "\"\n", body, "}\n");
}

std::string key(std::string_view name, std::string_view value) { return concat('"', name, "\" \"", value, "\"\n"); }

class Profiles : public testing::Test {
protected:
    Level convert(const std::string& map, const std::string& options) {
        workspace.write("a.map", map);
        const test::Outcome outcome = workspace.run("levelc a.map " + options);
        EXPECT_EQ(outcome.status, 0) << outcome.err;
        messages = outcome.err;
        return decode(workspace.read("a.lun"), 0);
    }

    template <class Member>
    std::vector<Member> fields(const std::string& map, const std::string& options, Member Entity::* member) {
        std::vector<Member> values;
        for (const Entity& each : convert(map, options).entities)
            values.push_back(each.*member);
        return values;
    }

    test::Workspace workspace;
    std::string messages;
};

TEST_F(Profiles, Faces) {
    workspace.write("part.map", entity("worldspawn", cube(0, "part")));
    const std::string map =
        entity("worldspawn", cube(0, "stone") + cube(16, "stone") + cube(64, "clip")) +
        entity("func_group", key("_tb_type", "_tb_layer") + key("_tb_id", "1") +
                                 key("_tb_layer_omit_from_export", "1") + cube(96, "draft")) +
        entity("misc_external_map", key("_external_map", "part.map") + key("_external_map_classname", "func_wall") +
                                        key("origin", "0 0 64"));
    const Level all = convert(map, "-p lv220c");
    EXPECT_THAT(all.textures, ElementsAre("stone", "clip", "draft"));
    ASSERT_EQ(all.faces.size(), 48U);
    EXPECT_TRUE(std::ranges::is_sorted(all.faces, {}, &Face::texture));
    EXPECT_THAT(convert(map, "-p lunna").textures, ElementsAre("stone", "part"));
    EXPECT_EQ(convert(map, "-p lunna").faces.size(), 24U);
    EXPECT_THAT(convert(map, "-p solid").textures, ElementsAre("stone", "clip", "part"));
}

TEST_F(Profiles, Entities) {
    const std::string map = entity("worldspawn;0") + entity("func_detail;1", cube(0, "a")) +
                            entity("func_group;2", key("_tb_type", "_tb_layer") + key("_tb_id", "1") +
                                                       key("_tb_layer_omit_from_export", "1")) +
                            entity("coin;3", key("_tb_layer", "1")) + entity("coin;4");
    EXPECT_THAT(fields(map, "-p lv220c", &Entity::type), ElementsAre(0, 1, 2, 3, 4));
    EXPECT_THAT(fields(map, "", &Entity::type), ElementsAre(0, 4));
}

TEST_F(Profiles, Type) {
    workspace.write("game.fgd",
                    "@PointClass = a [ lun_type(integer) : \"\" : 7 ]\n"
                    "@PointClass = b [ lun_type(integer) : \"\" : 9 ]\n");
    workspace.write("game.yaml", "entities: {definitions: game.fgd, classes: {a: {type: 6}}}");
    const std::string map = entity("worldspawn") + entity("a;5") + entity("a") + entity("b") + "{\n}\n";
    EXPECT_THAT(fields(map, "-p lv220c", &Entity::type), ElementsAre(255, 5, 255, 255, 0));
    EXPECT_THAT(fields(map, "-p game.yaml", &Entity::type), ElementsAre(255, 5, 6, 9, 255));
    EXPECT_THAT(messages, testing::HasSubstr("has type 5 by its class name but 6 by the profile"));
}

TEST_F(Profiles, Position) {
    const std::string map = entity("coin", key("origin", "1 2 -3")) + entity("func_door", cube(0, "a")) +
                            entity("func_rotating", cube(0, "a") + cube(32, "origin"));
    constexpr int one = 65536;
    const Position coin{one, 2 * one, -3 * one};
    EXPECT_THAT(fields(map, "-p lv220c", &Entity::position), ElementsAre(coin, Position{}, Position{}));
    EXPECT_THAT(fields(map, "", &Entity::position),
                ElementsAre(coin, Position{8 * one, 8 * one, 8 * one}, Position{40 * one, 8 * one, 8 * one}));
}

TEST_F(Profiles, Angle) {
    const std::string map = entity("a", key("angle", "89.7")) + entity("a", key("angles", "10 20 30")) +
                            entity("light", key("mangle", "40 50 0")) + entity("a", key("angle", "-2")) +
                            entity("a", key("angles", "0 -1 0"));
    EXPECT_THAT(fields(map, "-p lv220c", &Entity::angle), ElementsAre(89, 0, 0, -2, 0));
    EXPECT_THAT(fields(map, "", &Entity::angle), ElementsAre(90, 20, 40, -2, 359));
}

TEST_F(Profiles, Parameters) {
    const std::string map = entity("worldspawn", cube(0, "a")) + entity("func_door", cube(32, "door")) +
                            entity("func_group", cube(64, "a"));
    EXPECT_THAT(fields(map, "-p lv220c", &Entity::params), Each(ElementsAre(0, 0)));
    const Level level = convert(map, "");
    EXPECT_THAT(level.entities.at(1).params, ElementsAre(24, 12));
    EXPECT_THAT(std::vector(level.faces.begin() + 24, level.faces.end()), Each(Field(&Face::texture, 1)));
}

TEST_F(Profiles, Textures) {
    const std::string map = entity("worldspawn", cube(0, "Wall", 5000) + cube(32, "door") + cube(64, "WALL"));
    const Level literal = convert(map, "-p lv220c");
    EXPECT_THAT(literal.textures, ElementsAre("Wall", "door", "WALL"));
    EXPECT_THAT(literal.faces[0].u, Each(testing::AnyOf((5000 - 5120) * 16, (5016 - 5120) * 16)));
    EXPECT_THAT(convert(map, "").textures, ElementsAre("Wall", "door"));
    EXPECT_THAT(convert(map, "--set 'textures.order=[spare, DOOR]'").textures, ElementsAre("spare", "DOOR", "Wall"));
}

TEST_F(Profiles, AStoredLunConvertsToItself) {
    const auto stored = test::source_path("tests/data/lun/cellar.lun");
    ASSERT_EQ(workspace.run("levelc -o again.lun " + test::shell_quoted(stored)).status, 0);
    EXPECT_EQ(workspace.read("again.lun"), test::read_whole_file(stored));
}

}  // namespace
}  // namespace levelc::lun
