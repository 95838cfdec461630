#include "framework/core/images/texture_name.hpp"

#include "framework/core/paths.hpp"
#include "framework/passes/common/names.hpp"

namespace levelc::core {

SearchRules parse_search_rules(const Value& rules) {
    static const Value absent;
    const auto field = [&](std::string_view key) -> const Value& {
        const Value* const found = find_item(rules, key);
        return found != nullptr ? *found : absent;
    };
    const auto words = [&](std::string_view key) {
        std::vector<std::string> all;
        for (const Value& item : field(key).kind == Value::Kind::list ? field(key).items : std::vector{field(key)})
            if (!item.text.empty())
                all.push_back(lower(item.text));
        return all;
    };
    SearchRules parsed{
        field("maps").text,       field("textures").text,    field("scripts").text,      words("archives"),
        words("listed_archives"), words("counted_archives"), words("unpacked_archives"), {},
        words("suffixes")};
    for (const Value& prefix : field("prefixes").items)
        if (!prefix.text.empty())
            parsed.prefixes.emplace_back(lower(prefix.key), lower(prefix.text));
    return parsed;
}

TextureName parse_texture_name(std::string_view written, const SearchRules& rules) {
    const std::string path = folded(with_forward_slashes(written));
    TextureName name{std::string(folder_of(path)), std::string(file_name_of(path))};
    for (const auto& [spelled, meant] : rules.prefixes)
        if (name.base.starts_with(spelled))
            name.base.replace(0, spelled.size(), meant);
    for (const std::string& suffix : rules.suffixes) {
        if (name.base.ends_with(suffix)) {
            name.base.resize(name.base.size() - suffix.size());
            name.suffixed = true;
        }
    }
    return name;
}

Mismatch mismatch_of(const TextureName& wanted, const TextureName& offered) {
    const auto ours = split(wanted.folder, "/"), theirs = split(offered.folder, "/");
    const auto [our_rest, their_rest] = std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend());
    return {static_cast<std::size_t>(ours.rend() - our_rest), wanted.suffixed != offered.suffixed,
            static_cast<std::size_t>(theirs.rend() - their_rest)};
}

std::vector<std::string_view> dotted_words(std::string_view name) { return split(name, "./"); }

}  // namespace levelc::core
