#include "framework/game/light_model.hpp"

#include "framework/game/rule_fields.hpp"

namespace levelc::game {
namespace {

constexpr RuleField<LightModel> model_fields[] = {
    {"range", &LightModel::range, 0.001, 100},
    {"gamma", &LightModel::gamma, 0.01, 100},
    {"minimum_scale", &LightModel::minimum_scale},
    {"minimum_keys", &LightModel::minimum_keys},
    {"minimum_color_keys", &LightModel::minimum_color_keys},
    {"ambient_keys", &LightModel::ambient_keys},
    {"shadow_keys", &LightModel::shadow_keys},
    {"bounces", &LightModel::bounces, 0, 8},
    {"bounce_scale", &LightModel::bounce_scale, 0, 100},
    {"bounce_color", &LightModel::bounce_color, 0, 1},
    {"bounce_nearest", &LightModel::bounce_nearest},
    {"reflect_gamma", &LightModel::reflect_gamma, 0.1, 10},
    {"flag_glow", &LightModel::flag_glow},
    {"shader_glow", &LightModel::shader_glow},
    {"cutoff", &LightModel::cutoff},
    {"backsplash", &LightModel::backsplash},
    {"backsplash_distance", &LightModel::backsplash_distance},
    {"texture_glow", &LightModel::texture_glow},
    {"texture_light_files", &LightModel::texture_light_files},
    {"glow_suffixes", &LightModel::glow_suffixes},
    {"first_fullbright", &LightModel::first_fullbright, 0, 256},
    {"ignored_world_keys", &LightModel::ignored_world_keys},
    {"ignored_brush_keys", &LightModel::ignored_brush_keys},
    {"ignored_sun_keys", &LightModel::ignored_sun_keys},
    {"ignored_lamp_keys", &LightModel::ignored_lamp_keys},
    {"ignored_shader_keywords", &LightModel::ignored_shader_keywords},
};

}  // namespace

LightModel light_model_of(const Value& rules, std::string_view family) {
    LightModel model, of_other_games;
    for (const Value* rule : named_rules(rules, "game.light")) {
        expect_rule_fields<LightModel>(*rule, "a light rule", model_fields, "games not_games");
        apply_rule_fields<LightModel>(*rule, model_fields,
                                      holds_in(parse_game_scope(*rule), family) ? model : of_other_games);
    }
    return model;
}

}  // namespace levelc::game
