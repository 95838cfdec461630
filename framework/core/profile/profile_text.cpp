#include "framework/core/profile/option_values.hpp"
#include "framework/core/profile/profile.hpp"
#include "framework/core/yaml/yaml.hpp"

namespace levelc::core {
namespace {

std::string_view section_of(std::string_view key) {
    const std::size_t dot = key.find('.');
    return dot == std::string_view::npos ? std::string_view() : key.substr(0, dot);
}

void make_paths_absolute(Value& value, const FileSystem& system) {
    if (!value.text.empty() && !is_on_share(value.text))
        value.text = system.real_path(value.text);
    for (Value& item : value.items)
        make_paths_absolute(item, system);
}

void append_option(std::string& text, const Option& option, Value value, const FileSystem& system) {
    const std::string_view section = section_of(option.key), indent = section.empty() ? "" : "  ";
    const std::string choices = option.choices.empty() ? "" : concat(" (", listed(split(option.choices)), ')');
    const std::string help = concat(option.help, choices);
    for (const std::string_view line : split(help, "\r\n"))
        append(text, indent, "# ", line, '\n');
    append(text, indent, scalar_yaml(option.key.substr(section.empty() ? 0 : section.size() + 1)), ':');

    if (option.type == OptionType::path || option.type == OptionType::path_list)
        make_paths_absolute(value, system);
    const bool takes_any_text = option.type == OptionType::text || option.type == OptionType::path;
    if (option.type == OptionType::tree && !value.items.empty()) {
        for (const Value& item : value.items)
            append(text, '\n', indent, "  ", value.kind == Value::Kind::map ? scalar_yaml(item.key) + ": " : "- ",
                   flow_yaml(item));
    } else if (value.kind != Value::Kind::empty &&
               (value.kind != Value::Kind::scalar || !value.text.empty() || takes_any_text)) {
        append(text, ' ', flow_yaml(value));
    }
    text += '\n';
}

}  // namespace

std::string profile_text(const Profile& profile, PluginSet& plugins, const FileSystem& system) {
    std::vector<std::vector<const Option*>> groups;  // a section's options, or one that stands alone
    std::set<std::string_view> seen;
    for (const Registered<Option>& option : plugins.options()) {
        if (!seen.insert(option->key).second)
            continue;
        const std::string_view section = section_of(option->key);
        const auto group = std::ranges::find_if(groups, [&](const auto& options) {
            return !section.empty() && section_of(options.front()->key) == section;
        });
        (group != groups.end() ? *group : groups.emplace_back()).push_back(option.entry);
    }

    std::string text = concat("# The levelc profile ", scalar_yaml(profile.name), ", with every key written out.\n");
    for (const auto& options : groups) {
        const std::string_view section = section_of(options.front()->key);
        append(text, '\n', section.empty() ? "" : scalar_yaml(section) + ":\n");
        for (const Option* option : options) {
            const auto set = profile.values.find(option->key);
            append_option(text, *option, set != profile.values.end() ? set->second : default_value(*option), system);
        }
    }
    return without_steering(text);
}

}  // namespace levelc::core
