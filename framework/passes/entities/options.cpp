#include "framework/passes/entities/options.hpp"

namespace levelc::passes {

std::span<const Option> entity_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"entities.definitions", path, "", "An FGD, .ent or .def file that describes the classes"},
        {.key = "entities.classes",
         .type = tree,
         .help = "For each class name: {type, param1, param2}",
         .check = [](const Value& rules) { parse_class_rules(rules); }},
        {"entities.keep_omitted", flag, "false", "Keep the layers that the editor omits from export"},
        {"entities.fold", flag, "true", "Make groups, layers and func_detail part of the world"},
        {"entities.fields", choice, "derived", "Work out position, angle and face range, or copy `origin` and `angle`",
         "derived literal"},
        {.key = "game.classes",
         .type = tree,
         .fallback = "rules/classes",
         .help = "What classes and keys mean for an entity's brushes; a rule with no value is switched off",
         .check = [](const Value& rules) { parse_trait_rules(rules); }},
    };
    return keys;
}

EntityOptions entity_options(Context& context) {
    return {.definitions = context.option("entities.definitions"),
            .keep_omitted = context.flag("entities.keep_omitted"),
            .fold = context.flag("entities.fold"),
            .literal = context.text("entities.fields") == "literal",
            .classes = parse_class_rules(context.option("entities.classes")),
            .traits = parse_trait_rules(context.option("game.classes"))};
}

}  // namespace levelc::passes
