#include "formats/fgd/lexer.hpp"

#include "formats/fgd/fgd.hpp"

#include <levelc/text.hpp>

namespace levelc::fgd {
namespace {

constexpr bool is_symbol(char c) { return std::string_view("()[]{}=:,+").find(c) != std::string_view::npos; }

}  // namespace

Lexer::Lexer(std::string_view text, FileId file) : rest_(text), position_{file, 1, 1} { take(); }

void Lexer::advance(std::size_t bytes) {
    for (std::size_t i = 0; i < bytes; ++i) {
        const bool ends_line = rest_[i] == '\n' || (rest_[i] == '\r' && !rest_.substr(i).starts_with("\r\n"));
        position_.line += ends_line ? 1 : 0;
        position_.column = ends_line ? 1 : position_.column + 1;
    }
    rest_.remove_prefix(bytes);
}

void Lexer::skip_blanks_and_comments() {
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_.starts_with("//")))
        advance(is_blank(rest_[0]) ? 1 : std::min(rest_.find_first_of("\r\n"), rest_.size()));
}

/// As in a .map, \" before a line break is a last backslash and the closing quote.
std::size_t Lexer::quoted_size() const {
    if (distrusts_quotes_)
        return std::min(rest_.find_first_of("\"\r\n", 1), rest_.size() - 1) + 1;
    for (std::size_t i = 1; i < rest_.size(); ++i) {
        if (rest_[i] == '"')
            return i + 1;
        const std::string_view after = rest_.substr(i + 1, 2);
        if (rest_[i] == '\\' && after != "\"\n" && after != "\"\r" && after != "\"")
            ++i;
    }
    throw Error(position_, "fgd-syntax", "the file ends before this text's closing quote");
}

std::size_t Lexer::word_size() const {
    std::size_t size = 1;
    while (size < rest_.size() && !is_blank(rest_[size]) && !is_symbol(rest_[size]) && rest_[size] != '"' &&
           !rest_.substr(size).starts_with("//"))
        ++size;
    return size;
}

Token Lexer::take() {
    skip_blanks_and_comments();
    if (++count_ > max_tokens)
        throw Error(position_, "fgd-limit", concat("more than ", max_tokens, " words and signs, which is the limit"));
    Token token{.origin = position_};
    if (rest_.starts_with('"'))
        token = {TokenKind::quoted, rest_.substr(0, quoted_size()), position_};
    else if (!rest_.empty() && is_symbol(rest_[0]))
        token = {TokenKind::symbol, rest_.substr(0, 1), position_};
    else if (!rest_.empty())
        token = {TokenKind::word, rest_.substr(0, word_size()), position_};
    advance(token.text.size());
    return std::exchange(next_, token);
}

bool Lexer::accept(char symbol) {
    if (!at(symbol))
        return false;
    take();
    return true;
}

void Lexer::expect(char symbol, std::string_view purpose) {
    if (!accept(symbol))
        fail(concat('"', symbol, "\" ", purpose));
}

std::string_view Lexer::expect_word(std::string_view what) {
    if (next_.kind != TokenKind::word || next_.text.starts_with('@'))
        fail(what);
    return take().text;
}

void Lexer::fail(std::string_view what) const {
    const std::string found = next_.kind == TokenKind::end ? "the file ends" : "found " + excerpt(text_of(next_));
    throw Error(next_.origin, "fgd-syntax", concat("expected ", what, ", but ", found));
}

std::string text_of(const Token& token) {
    if (token.kind != TokenKind::quoted)
        return std::string(token.text);
    const std::string_view inner = token.text.substr(1, token.text.size() - 2);
    std::string text;
    for (std::size_t i = 0; i < inner.size(); ++i)
        if (const std::string_view pair = inner.substr(i, 2); pair != "\\\"" && pair != "\r\n")
            text += inner[i];
    return text;
}

}  // namespace levelc::fgd
