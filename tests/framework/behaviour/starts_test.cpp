#include "framework/game/starts.hpp"

#include "framework/game/options.hpp"
#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>

namespace levelc::game {
namespace {

std::vector<Index> start_entities(const Scene& scene, Context& context) {
    std::vector<Index> entities;
    for (const PlayerStart& start : starts_of(scene, rules_of(context, false).starts))
        entities.push_back(start.entity);
    return entities;
}

TEST(Starts, ComeByTheRankOfTheirClassesOrAsTheProfileSays) {
    const Scene scene{.entities = {{.class_name = "info_player_coop"},
                                   {.class_name = "info_player_deathmatch"},
                                   {.class_name = "info_player_start", .omitted = true},
                                   {.class_name = "hero"},
                                   {.class_name = "info_player_start;1"}}};
    test::FakeContext context(rule_keys());
    EXPECT_THAT(start_entities(scene, context), testing::ElementsAre(4, 1, 0));

    context.set("game.starts", Value{.kind = Value::Kind::map,
                                     .items = {{.kind = Value::Kind::scalar, .text = "hero", .key = "match"}}});
    EXPECT_THAT(start_entities(scene, context), testing::ElementsAre(3));
}

TEST(Starts, AreNotWhereTheScoresAreShownAndHaveNoNameIfPossible) {
    const Scene scene{.entities = {{.class_name = "info_player_intermission"},
                                   {.class_name = "team_CTF_redspawn", .properties = {{"targetname", "base"}}},
                                   {.class_name = "team_CTF_bluespawn"}}};
    test::FakeContext context(rule_keys());

    EXPECT_THAT(start_entities(scene, context), testing::ElementsAre(2, 1));
}

}  // namespace
}  // namespace levelc::game
