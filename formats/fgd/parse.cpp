// After a slip, the parser goes back to where the key or statement began, and skips from there to the start of the
// next one. It always takes at least one token, so it always ends.
#include "formats/fgd/fgd.hpp"
#include "formats/fgd/lexer.hpp"

#include <levelc/encoding.hpp>
#include <levelc/text.hpp>

namespace levelc::fgd {
namespace {

bool at_statement(const Lexer& lexer) {
    return lexer.peek().kind == TokenKind::end || lexer.peek().text.starts_with('@');
}

Lexer after_next(Lexer lexer) {
    lexer.take();
    return lexer;
}

struct Slip {
    Error error;
    std::string remedy;
};
using Slips = std::vector<Slip>;

void add_slip(Slips& slips, const Error& error, std::string remedy) {
    if (error.code != "fgd-syntax")
        throw Error(error);
    if (slips.size() == max_slips)
        throw Error(error.origin, "fgd-limit", concat("more than ", max_slips, " syntax errors, which is the limit"));
    slips.push_back({error, std::move(remedy)});
}

/// Quoted pieces joined by `+`.
std::string parse_text(Lexer& lexer) {
    std::string text;
    while (lexer.peek().kind == TokenKind::quoted) {
        text += text_of(lexer.take());
        if (!lexer.accept('+'))
            break;
    }
    return text;
}

/// The text after a colon, if there is one.
std::string parse_optional_text(Lexer& lexer) { return lexer.accept(':') ? parse_text(lexer) : std::string(); }

/// Hammer's `input Name(type)` and `output Name(type)`.
bool at_connection(const Lexer& lexer) {
    const std::string_view word = lexer.peek().text;
    return (equal_ignoring_case(word, "input") || equal_ignoring_case(word, "output")) &&
           after_next(lexer).peek().kind == TokenKind::word && after_next(after_next(lexer)).at('(');
}

/// A default may be left out after its colon, so a word here can already be the next key.
std::optional<std::string> parse_default(Lexer& lexer) {
    if (lexer.peek().kind == TokenKind::quoted)
        return parse_text(lexer);
    lexer.accept('+');
    if (lexer.peek().kind != TokenKind::word || after_next(lexer).at('(') || at_connection(lexer))
        return std::nullopt;
    return std::string(lexer.take().text);
}

/// Editors forgive a label whose colon is missing.
std::string parse_label(Lexer& lexer, Slips& slips) {
    if (lexer.peek().kind != TokenKind::quoted)
        return parse_optional_text(lexer);
    add_slip(slips, {lexer.peek().origin, "fgd-syntax", "a \":\" is missing before this label"},
             "read as if it were there");
    return parse_text(lexer);
}

Choice parse_choice(Lexer& lexer, bool is_flag, Slips& slips) {
    if (lexer.peek().kind != TokenKind::quoted && (lexer.peek().kind != TokenKind::word || at_statement(lexer)))
        lexer.fail("a value or \"]\"");
    if (is_flag && !parse_number<std::uint64_t>(text_of(lexer.peek())))
        lexer.fail("a flag's value, such as 1, 2 or 4");
    Choice choice{.value = text_of(lexer.take())};
    if (lexer.peek().kind != TokenKind::quoted && !lexer.at(':'))
        lexer.fail("\":\" before the value's label");
    choice.label = parse_label(lexer, slips);
    if (is_flag && lexer.at(':') && after_next(lexer).peek().kind != TokenKind::quoted) {
        lexer.take();
        choice.on_by_default = parse_number(parse_default(lexer).value_or("")).value_or(0) != 0;
    }
    choice.help = parse_optional_text(lexer);
    return choice;
}

/// `key` has what came before a slip.
void parse_key(Lexer& lexer, KeyDefinition& key, Slips& slips) {
    key.origin = lexer.peek().origin;
    const std::string_view name = lexer.expect_word("a key or the class's \"]\"");
    lexer.expect('(', "before the key's type");
    key.type = lower(lexer.expect_word("the key's type"));
    key.key = name;
    lexer.expect(')', "after the key's type");
    const auto at_mark = [&](std::string_view mark) { return equal_ignoring_case(lexer.peek().text, mark); };
    while ((at_mark("readonly") || at_mark("report")) && !after_next(lexer).at('('))
        lexer.take();

    key.label = parse_label(lexer, slips);
    if (lexer.accept(':'))
        key.fallback = parse_default(lexer);
    key.help = parse_optional_text(lexer);
    if (lexer.accept('=')) {
        lexer.expect('[', "before the key's choices");
        while (!lexer.accept(']'))
            key.choices.push_back(parse_choice(lexer, key.type == "flags", slips));
    }
}

/// Past at least one token, to the next key, the class's "]" or the next statement.
void skip_key(Lexer& lexer) {
    lexer.distrust_quotes(true);
    std::size_t depth = 0;
    const auto at_key = [&] { return lexer.peek().kind == TokenKind::word && after_next(lexer).at('('); };
    do {
        depth = lexer.at('[') ? depth + 1 : lexer.at(']') && depth > 0 ? depth - 1 : depth;
        lexer.take();
    } while (!at_statement(lexer) && !at_key() && (depth > 0 || !lexer.at(']')));
    lexer.distrust_quotes(false);
}

void skip_statement(Lexer& lexer) {
    lexer.distrust_quotes(true);
    do
        lexer.take();
    while (!at_statement(lexer));
    lexer.distrust_quotes(false);
}

/// After the class's "[".
void parse_keys(Lexer& lexer, Definition& definition, Slips& slips) {
    while (!lexer.accept(']')) {
        if (at_statement(lexer))
            return add_slip(slips,
                            {definition.origin, "fgd-syntax",
                             concat("the class ", excerpt(definition.class_name), " lacks its closing \"]\"")},
                            "it has the keys up to the next class");
        const Lexer start = lexer;
        KeyDefinition key;
        bool is_connection = false;
        try {
            is_connection = at_connection(lexer);
            if (is_connection)
                lexer.take();
            parse_key(lexer, key, slips);
        } catch (const Error& error) {
            add_slip(slips, error,
                     key.key.empty() ? "skipped to the next key"
                                     : concat("the rest of the key ", excerpt(key.key), " is lost"));
            lexer = start;
            skip_key(lexer);
        }
        if (!is_connection && !key.key.empty())
            definition.keys.push_back(std::move(key));
    }
}

/// The tokens between a pair of parentheses; none if no "(" is next.
std::vector<Token> parse_arguments(Lexer& lexer) {
    std::vector<Token> tokens;
    const SourcePos start = lexer.peek().origin;
    for (std::size_t depth = lexer.accept('(') ? 1 : 0; depth > 0;) {
        if (at_statement(lexer))
            throw Error(start, "fgd-syntax", "this \"(\" is never closed");
        depth = lexer.at('(') ? depth + 1 : lexer.at(')') ? depth - 1 : depth;
        if (const Token token = lexer.take(); depth > 0)
            tokens.push_back(token);
    }
    return tokens;
}

std::vector<double> numbers_in(const std::vector<Token>& arguments) {
    std::vector<double> numbers;
    for (const Token& token : arguments) {
        if (token.text == "," || token.text == "+")
            continue;
        const auto number = parse_number(token.text);
        if (!number)
            throw Error(token.origin, "fgd-syntax", concat("expected a number, but found ", excerpt(token.text)));
        numbers.push_back(*number);
    }
    return numbers;
}

/// Two corners, or the sides of a box around the origin.
Box to_size(const std::vector<double>& n, SourcePos origin) {
    if (n.size() == 3)
        return {Vec3{n[0], n[1], n[2]} * -0.5, Vec3{n[0], n[1], n[2]} * 0.5};
    if (n.size() != 6)
        throw Error(origin, "fgd-syntax", "a size needs two corners, as in size(-8 -8 -8, 8 8 8)");
    return {{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};
}

/// From 0 to 255, or from 0 to 1 if none is larger.
Vec3 to_color(const std::vector<double>& n, SourcePos origin) {
    if (n.size() != 3 && n.size() != 4)
        throw Error(origin, "fgd-syntax", "a color needs three numbers, as in color(255 200 0)");
    return Vec3{n[0], n[1], n[2]} / (std::max({n[0], n[1], n[2]}) > 1 ? 255 : 1);
}

std::string to_model(const std::vector<Token>& arguments) {
    if (arguments.empty())
        return {};
    if (arguments[0].text != "{")
        return arguments[0].kind == TokenKind::quoted ? text_of(arguments[0]) : std::string();
    return {&arguments.front().text.front(), &arguments.back().text.back() + 1};
}

/// One of the `name(arguments)` before a class's "=".
void parse_attribute(Lexer& lexer, Class& result, Slips& slips) {
    const SourcePos origin = lexer.peek().origin;
    const std::string name = lower(lexer.expect_word("\"=\" before the class's name"));
    const std::vector<Token> arguments = parse_arguments(lexer);
    Definition& definition = result.definition;
    if (name == "base") {
        for (const Token& token : arguments)
            if (token.kind != TokenKind::symbol)
                result.bases.push_back(text_of(token));
    } else if (name == "size" || name == "color") {
        try {
            if (name == "size")
                definition.size = to_size(numbers_in(arguments), origin);
            else
                definition.color = to_color(numbers_in(arguments), origin);
        } catch (const Error& error) {
            add_slip(slips, error, concat("the class has no ", name));
        }
    } else if (name == "model" || name == "studio" || name == "studioprop" || name == "sprite" ||
               name == "iconsprite") {
        if (definition.model.empty())
            definition.model = to_model(arguments);
    }
}

Class parse_class(Lexer& lexer, ClassKind kind, SourcePos origin, Slips& slips) {
    Class result{{.kind = kind, .origin = origin}};
    while (!lexer.accept('='))
        parse_attribute(lexer, result, slips);
    Definition& definition = result.definition;
    definition.class_name = lexer.expect_word("the class's name");
    definition.help = parse_label(lexer, slips);
    parse_optional_text(lexer);  // J.A.C.K.'s link to a help page
    if (at_statement(lexer))
        return result;
    lexer.expect('[', "before the class's keys");
    parse_keys(lexer, definition, slips);
    return result;
}

void parse_statement(Lexer& lexer, std::vector<Statement>& statements, Slips& slips) {
    if (!at_statement(lexer))
        lexer.fail("@PointClass, @SolidClass, @BaseClass or @include");
    const Token token = lexer.take();
    const std::string keyword = lower(token.text);
    if (keyword == "@include") {
        if (lexer.peek().kind != TokenKind::quoted)
            lexer.fail("a file's name in quotes");
        statements.emplace_back(Include{text_of(lexer.take()), token.origin});
    } else if (keyword.ends_with("class")) {
        const ClassKind kind = keyword == "@baseclass"    ? ClassKind::base
                               : keyword == "@solidclass" ? ClassKind::brush
                                                          : ClassKind::point;
        statements.emplace_back(parse_class(lexer, kind, token.origin, slips));
    } else if (keyword == "@mapsize" || keyword == "@materialexclusion" || keyword == "@autovisgroup") {
        while (!at_statement(lexer))
            lexer.take();
    } else {
        throw Error(token.origin, "fgd-syntax",
                    concat(excerpt(token.text), " is not @PointClass, @SolidClass, @BaseClass or @include"));
    }
}

}  // namespace

std::vector<Statement> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics) {
    if (bytes.size() > max_file_bytes)
        throw Error({file}, "fgd-limit", concat("larger than ", max_file_bytes >> 20U, " MiB, which is the limit"));
    std::string storage;
    Lexer lexer(plain_text(bytes, storage), file);
    std::vector<Statement> statements;
    Slips slips;
    while (lexer.peek().kind != TokenKind::end) {
        const Lexer start = lexer;
        try {
            parse_statement(lexer, statements, slips);
        } catch (const Error& error) {
            add_slip(slips, error, concat("all from line ", start.peek().origin.line, " to the next class is lost"));
            lexer = start;
            skip_statement(lexer);
        }
    }
    if (statements.empty() && !slips.empty())
        throw Error(slips.front().error);
    for (const auto& [error, remedy] : slips)
        diagnostics.warn(error.origin, error.code, concat(error.what(), "; ", remedy));
    return statements;
}

}  // namespace levelc::fgd
