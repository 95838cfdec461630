#include "formats/obj/obj.hpp"
#include "formats/obj/statement.hpp"

namespace levelc::obj {
namespace {

constexpr std::size_t max_definitions = 65536;

/// Up to three numbers, of which the first two count.
Vec2 take_pair(Statement& statement, Vec2 pair) {
    pair.x = take_number(statement);
    if (parse_number(next_word(statement)))
        pair.y = take_number(statement);
    if (parse_number(next_word(statement)))
        take_word(statement);
    return pair;
}

void take_option(Statement& statement, TextureMap& map) {
    const std::string_view option = take_word(statement);
    if (option == "-s")
        map.scale = take_pair(statement, map.scale);
    else if (option == "-o")
        map.offset = take_pair(statement, map.offset);
    else if (option == "-t" || option == "-mm")
        take_pair(statement, {});
    else
        take_word(statement);
}

/// Options, each with a dash, belong before the file's name, but some programs put them after it.
TextureMap take_map(Statement& statement) {
    TextureMap map;
    while (statement.rest.starts_with('-') && next_word(statement) != statement.rest)
        take_option(statement, map);
    map.file = take_name(statement);
    while (statement.rest.starts_with('-'))
        take_option(statement, map);
    return map;
}

/// One number stands for a grey.
Vec3 take_color(Statement& statement) {
    const double red = take_number(statement);
    return is_finished(statement) ? Vec3{red, red, red} : Vec3{red, take_number(statement), take_number(statement)};
}

}  // namespace

std::vector<MaterialDefinition> parse_library(std::string_view bytes, FileId file) {
    std::vector<MaterialDefinition> definitions;
    bool has_opacity = false;  // programs disagree on what `Tr` means, so `d` wins
    for_each_statement(bytes, file, [&](Statement& statement) {
        const std::string keyword = lower(statement.keyword);
        if (keyword == "newmtl") {
            if (definitions.size() == max_definitions)
                throw Error(statement.origin, "model-too-large",
                            concat("the library passes the limit of ", max_definitions, " materials"));
            definitions.push_back({.name = std::string(take_name(statement)), .origin = statement.origin});
            has_opacity = false;
        }
        if (definitions.empty())
            return;
        MaterialDefinition& definition = definitions.back();
        if (keyword == "kd")
            definition.color = take_color(statement);
        else if (keyword == "d" || (keyword == "tr" && !has_opacity))
            definition.opacity = keyword == "d" ? take_number(statement) : 1 - take_number(statement);
        else if (keyword == "map_kd")
            definition.image = take_map(statement);
        else if (keyword == "map_d")
            definition.mask = take_map(statement);
        has_opacity = has_opacity || keyword == "d";
    });
    return definitions;
}

}  // namespace levelc::obj
