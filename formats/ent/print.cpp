#include "formats/ent/ent.hpp"
#include "formats/ent/types.hpp"

#include <levelc/encoding.hpp>
#include <levelc/text.hpp>

#include <bit>
#include <map>

namespace levelc::ent {
namespace {

/// Valid in an attribute and between tags. XML has no way to spell most control characters.
std::string escaped(std::string_view bytes, bool keep_line_breaks = false) {
    std::string text;
    for (const char c : to_utf8(bytes)) {
        if (c == '&' || c == '<' || c == '>' || c == '"')
            text += c == '&' ? "&amp;" : c == '<' ? "&lt;" : c == '>' ? "&gt;" : "&quot;";
        else if (c == '\t' || c == '\r' || (c == '\n' && !keep_line_breaks))
            append(text, "&#", static_cast<int>(c), ';');
        else
            text += is_blank(c) && c != '\n' ? ' ' : c;
    }
    return text;
}

std::string attribute(std::string_view name, std::string_view value) {
    return concat(' ', name, "=\"", escaped(value), '"');
}

void print_element(std::string& text, std::string_view name, std::string_view attributes, std::string_view help) {
    if (trimmed(help).empty())
        append(text, "  <", name, attributes, "/>\n");
    else
        append(text, "  <", name, attributes, '>', escaped(trimmed(help), true), "</", name, ">\n");
}

/// Capitals, digits and underscores.
std::string identifier(std::string_view label) {
    std::string name;
    for (const char c : lower(label))
        name += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : is_digit(c) ? c : '_';
    return name;
}

/// Radiant wants a path; of one of TrenchBroom's expressions, that is the first text that looks like one.
std::string_view model_path(std::string_view model) {
    if (!model.starts_with('{'))
        return model;
    const std::vector<std::string_view> pieces = split(model, "\"'");
    for (std::size_t i = 1; i < pieces.size(); i += 2)
        if (pieces[i].find('.') != std::string_view::npos && !parse_number(pieces[i]))
            return pieces[i].substr(pieces[i].starts_with(':') ? 1 : 0);
    return {};
}

class ClassPrinter {
public:
    explicit ClassPrinter(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

    void add(const Definition& definition) {
        const std::string_view element = definition.kind == ClassKind::point ? "point" : "group";
        const Vec3 color = definition.color.value_or(Vec3{0.6, 0.6, 0.6});  // Radiant requires one
        const auto part = [](double value) { return std::round(std::clamp(value, 0.0, 1.0) * 1000) / 1000; };
        append(classes_, "\n<", element, attribute("name", definition.class_name), " color=\"", part(color.x), ' ',
               part(color.y), ' ', part(color.z), '"');
        if (definition.kind == ClassKind::point) {
            const auto [min, max] = definition.size.value_or(Box{{-8, -8, -8}, {8, 8, 8}});
            append(classes_, " box=\"", min.x, ' ', min.y, ' ', min.z, ' ', max.x, ' ', max.y, ' ', max.z, '"');
        }
        if (const std::string_view model = model_path(definition.model); !model.empty())
            classes_ += attribute("model", model);
        append(classes_, '>', escaped(trimmed(definition.help), true), '\n');
        for (const KeyDefinition& key : definition.keys) {
            if (key.key == "spawnflags" && key.type == "flags")
                add_flags(key);
            else
                add_key(key);
        }
        append(classes_, "</", element, ">\n");
    }

    /// Radiant must meet a list before its first use.
    std::string text() const {
        return concat("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<classes>\n", lists_, classes_, "\n</classes>\n");
    }

private:
    void add_flags(const KeyDefinition& key) {
        for (const Choice& flag : key.choices) {
            const std::uint32_t value = parse_number<std::uint32_t>(flag.value).value_or(0);
            if (flag.value == "0")  // labels the absence of the others
                continue;
            if (!std::has_single_bit(value)) {
                diagnostics_.warn(key.origin, "unwritable-flag",
                                  concat("the flag ", excerpt(flag.label), " is not a single bit; left out"));
                continue;
            }
            const int bit = std::countr_zero(value);
            const std::string name = flag.label.empty() ? concat("BIT", bit) : identifier(flag.label);
            print_element(classes_, "flag",
                          concat(attribute("key", name), attribute("name", flag.label), " bit=\"", bit, '"',
                                 flag.on_by_default ? " value=\"1\"" : ""),
                          flag.help);
        }
    }

    void add_key(const KeyDefinition& key) {
        print_element(classes_, element_for(key),
                      concat(attribute("key", key.key), attribute("name", key.label.empty() ? key.key : key.label),
                             key.fallback ? attribute("value", *key.fallback) : ""),
                      key.help);
    }

    std::string element_for(const KeyDefinition& key) {
        if (key.type == "choices")
            return list_for(key);
        if (key.key == "angle" && key.type == "float")
            return "angle";
        const auto known = std::ranges::find(type_names, key.type, &TypeName::fgd);
        return std::string(known != type_names.end() ? known->element : "string");
    }

    /// Keys with the same choices share a list.
    std::string list_for(const KeyDefinition& key) {
        const auto same = [](const Choice& a, const Choice& b) { return a.value == b.value && a.label == b.label; };
        if (std::ranges::equal(key.choices, no_or_yes(), same))
            return "boolean";
        std::string items;
        for (const Choice& choice : key.choices)
            print_element(items, "item", attribute("name", choice.label) + attribute("value", choice.value), {});
        const auto [list, is_new] =
            list_names_.try_emplace(items, concat("list", list_names_.size() + 1, '_', lower(identifier(key.key))));
        if (is_new)
            append(lists_, "\n<list name=\"", list->second, "\">\n", items, "</list>\n");
        return list->second;
    }

    Diagnostics& diagnostics_;
    std::map<std::string, std::string> list_names_;  // by the text of their items
    std::string lists_, classes_;
};

}  // namespace

std::string print(std::span<const Definition> definitions, Diagnostics& diagnostics) {
    ClassPrinter printer(diagnostics);
    for (const Definition& definition : definitions)
        if (definition.kind != ClassKind::base)
            printer.add(definition);
    return printer.text();
}

}  // namespace levelc::ent
