#include "framework/passes/entities/options.hpp"

namespace levelc::passes {

std::span<const Option> entity_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {"entities.definitions", path, "", "An FGD or .ent file that describes the classes"},
        {.key = "entities.classes",
         .type = tree,
         .help = "For each class name: {type, param1, param2}",
         .check = [](const Value& rules) { parse_class_rules(rules); }},
        {"entities.keep_omitted", flag, "false", "Keep the layers that the editor omits from export"},
        {"entities.fold", flag, "true", "Make groups, layers and func_detail part of the world"},
        {"entities.fields", choice, "derived", "Work out position, angle and face range, or copy `origin` and `angle`",
         "derived literal"},
    };
    return keys;
}

EntityOptions entity_options(Context& context) {
    return {.definitions = context.option("entities.definitions"),
            .keep_omitted = context.flag("entities.keep_omitted"),
            .fold = context.flag("entities.fold"),
            .literal = context.text("entities.fields") == "literal",
            .classes = parse_class_rules(context.option("entities.classes"))};
}

}  // namespace levelc::passes
