#include "framework/passes/props/options.hpp"

#include "framework/game/rule_values.hpp"

namespace levelc::passes {
namespace {

void set_file(ModelRule& rule, const Value& value) {
    if (game::text_in(value).starts_with('$'))
        rule.from_definition = game::choice_in(value, "$definition") == 0;
    else
        rule.file = value.text;
}

ModelRule parse_model_rule(const Value& value, bool moves) {
    ModelRule rule{.pattern = value.key.substr(0, value.key.find(';')), .moves = moves, .origin = value.origin};
    if (value.kind == Value::Kind::scalar) {
        set_file(rule, value);
        return rule;
    }
    game::expect_fields(value, concat("class ", excerpt(value.key)),
                        moves ? "file key scale clips always" : "file key scale scale_key collides");
    if (const Value* file = find_item(value, "file"))
        set_file(rule, *file);
    if (const Value* key = find_item(value, "key"))
        rule.key = game::text_in(*key);
    else
        rule.by_file_keys = rule.file.empty() && !rule.from_definition;
    if (const Value* scale = find_item(value, "scale")) {
        rule.scale = game::number_in(*scale);
        if (rule.scale < 1e-6 || rule.scale > 1e6)
            game::refuse_rule(*scale, concat("\"scale\" must lie between 0.000001 and 1000000, not ", scale->text));
    }
    if (const Value* key = find_item(value, "scale_key"))
        rule.scale_key = game::text_in(*key);
    if (const Value* collides = find_item(value, "collides"))
        rule.collides = game::flag_in(*collides);
    if (const Value* clips = find_item(value, "clips"))
        rule.clips = parse_clip_choices(*clips);
    if (const Value* always = find_item(value, "always")) {
        rule.always = game::flag_in(*always);
        if (rule.always && rule.file.empty())
            game::refuse_rule(*always, "a model that is always stored needs a \"file\"");
    }
    return rule;
}

std::vector<ModelRule> parse_model_rules(const Value& classes, bool moves) {
    if (classes.kind != Value::Kind::map && classes.kind != Value::Kind::empty)
        game::refuse_rule(classes, "this must map class names to files, or to rules such as {key: model, scale: 2}");
    std::vector<ModelRule> rules;
    rules.reserve(classes.items.size());
    for (const Value& rule : classes.items)
        rules.push_back(parse_model_rule(rule, moves));
    return rules;
}

/// The profile's, the map's own, and then those that may be the game's: above `maps`, and above each texture folder.
std::vector<std::string> model_folders(Context& context) {
    std::vector<std::string> folders;
    for (const Value& path : context.option("models.paths").items)
        folders.push_back(path.text.ends_with('/') ? path.text : path.text + '/');
    const std::string_view home = folder_of(context.input().path);
    folders.emplace_back(home);
    if (const std::size_t maps = lower(concat('/', home)).rfind("/maps/"); maps != std::string::npos)
        folders.emplace_back(home.substr(0, maps));
    else
        folders.push_back(concat(home, "../"));
    for (const Value& path : context.option("textures.paths").items)
        folders.emplace_back(folder_of(std::string_view(path.text).substr(0, path.text.size() - 1)));
    return folders;
}

}  // namespace

std::span<const Option> prop_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {.key = "game.props",
         .type = tree,
         .fallback = "rules/props",
         .help = "What the keys and flags of an entity with a model mean; a rule with no value is switched off",
         .check = [](const Value& rules) { parse_prop_rules(rules); }},
        {"models.place", flag, "true", "Read the models that entities name"},
        {"models.paths", path_list, "", "Folders to look for models in, before the map's and the game's"},
        {.key = "models.props",
         .type = tree,
         .help = "Classes that are scenery, besides misc_model: a file, or {file, key, scale, scale_key, collides}",
         .check = [](const Value& rules) { parse_model_rules(rules, false); }},
        {.key = "models.moving",
         .type = tree,
         .help = "Classes whose model the game draws: a file, or {file, key, scale, clips, always}",
         .check = [](const Value& rules) { parse_model_rules(rules, true); }},
        {"models.frame_rate",
         number,
         "10",
         "Frames a second at which a glTF's clips are stored, and Quake's played",
         {},
         1,
         60},
        {.key = "models.scale",
         .type = number,
         .fallback = "1",
         .help = "Map units for each unit of a model that is read as a level; 32 for metres",
         .min = 1e-6,
         .max = 1e6},
        {"models.back_faces", flag, "false", "Give opaque double-sided materials their backs too"},
    };
    return keys;
}

PropOptions prop_options(Context& context) {
    PropOptions options{.place = context.flag("models.place"),
                        .folders = model_folders(context),
                        .game_rules = parse_prop_rules(context.option("game.props"))};
    if (const Value* textures = find_item(context.option("textures.search"), "textures"))
        options.textures_folder = textures->text + '/';
    for (const bool moves : {false, true})
        for (ModelRule& rule : parse_model_rules(context.option(moves ? "models.moving" : "models.props"), moves))
            options.rules.push_back(std::move(rule));
    return options;
}

const ModelRule* find_model_rule(std::span<const ModelRule> rules, std::string_view class_name) {
    const ModelRule *exact = nullptr, *matching = nullptr;
    for (const ModelRule& rule : rules) {
        if (equal_ignoring_case(rule.pattern, class_name))
            exact = &rule;
        else if (game::matches_pattern(rule.pattern, class_name))
            matching = &rule;
    }
    return exact != nullptr ? exact : matching;
}

}  // namespace levelc::passes
