#include "formats/fgd/fgd.hpp"
#include "formats/fgd/lexer.hpp"

#include <levelc/text.hpp>

namespace levelc::fgd {
namespace {

/// A space keeps a backslash from joining a quote, and \" from ending a line, where it would close the text.
std::string in_quotes(std::string_view value) {
    std::string text = "\"";
    for (const char c : value) {
        if ((c == '"' && text.back() == '\\') || ((c == '\n' || c == '\r') && text.ends_with("\\\"")))
            text += ' ';
        append(text, c == '"' ? "\\" : "", c);
    }
    return text + (text.back() == '\\' ? " \"" : "\"");
}

/// Hammer takes only whole numbers without quotes.
std::string value_token(std::string_view value) {
    return parse_integer(value) && !value.starts_with('+') ? std::string(value) : in_quotes(value);
}

/// Whether the text can stand between parentheses without reaching outside them.
bool is_expression(std::string_view model) {
    if (!model.starts_with('{'))
        return false;
    try {
        const std::string closed = concat(model, ')');
        Lexer lexer(closed, 0);
        for (std::size_t depth = 1; depth > 0; lexer.take()) {
            if (lexer.peek().kind == TokenKind::end || lexer.peek().text.starts_with('@'))
                return false;
            depth = lexer.at('(') ? depth + 1 : lexer.at(')') ? depth - 1 : depth;
            if (depth == 0 && lexer.peek().text.data() != &closed.back())
                return false;
        }
        return true;
    } catch (const Error&) {
        return false;
    }
}

void print_choices(std::string& text, const KeyDefinition& key) {
    text += " =\n    [\n";
    for (const Choice& choice : key.choices) {
        append(text, "        ", value_token(choice.value), " : ", in_quotes(choice.label));
        if (key.type == "flags")
            text += choice.on_by_default ? " : 1" : " : 0";
        if (!choice.help.empty())
            append(text, " : ", in_quotes(choice.help));
        text += '\n';
    }
    text += "    ]";
}

void print_key(std::string& text, const KeyDefinition& key) {
    append(text, "    ", key.key, '(', key.type, ')');
    const bool has_tail = key.fallback || !key.help.empty();
    if (key.type != "flags" && (has_tail || !key.label.empty())) {  // TrenchBroom allows flags no label
        append(text, " : ", in_quotes(key.label), has_tail ? " :" : "");
        if (key.fallback)
            append(
                text, ' ',
                key.type == "integer" || key.type == "choices" ? value_token(*key.fallback) : in_quotes(*key.fallback));
        if (!key.help.empty())
            append(text, " : ", in_quotes(key.help));
    }
    if (key.type == "choices" || key.type == "flags" || !key.choices.empty())
        print_choices(text, key);
    text += '\n';
}

void print_class(std::string& text, const Definition& definition) {
    text += definition.kind == ClassKind::point   ? "@PointClass"
            : definition.kind == ClassKind::brush ? "@SolidClass"
                                                  : "@BaseClass";
    if (const auto& box = definition.size)
        append(text, " size(", box->min.x, ' ', box->min.y, ' ', box->min.z, ", ", box->max.x, ' ', box->max.y, ' ',
               box->max.z, ')');
    if (const auto& color = definition.color) {
        const auto byte = [](double part) { return std::lround(std::clamp(part, 0.0, 1.0) * 255); };
        append(text, " color(", byte(color->x), ' ', byte(color->y), ' ', byte(color->z), ')');
    }
    if (const std::string& model = definition.model; !model.empty())
        append(text, " model(", is_expression(model) ? model : in_quotes(model), ')');
    append(text, " = ", definition.class_name);
    if (!definition.help.empty())
        append(text, " : ", in_quotes(definition.help));
    text += "\n[\n";
    for (const KeyDefinition& key : definition.keys)
        print_key(text, key);
    text += "]\n";
}

}  // namespace

std::string print(std::span<const Definition> definitions) {
    std::string text;
    for (const Definition& definition : definitions) {
        text += text.empty() ? "" : "\n";
        print_class(text, definition);
    }
    return text;
}

bool is_name(std::string_view text) {
    const auto fits = [](char c) {
        return !is_blank(c) && std::string_view("()[]{}=:,+;?\"@").find(c) == std::string_view::npos;
    };
    return !text.empty() && std::ranges::all_of(text, fits) && text.find("//") == std::string_view::npos;
}

}  // namespace levelc::fgd
