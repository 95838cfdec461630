// The tokens of an FGD file.
#pragma once

#include <levelc/diagnostics.hpp>

#include <string>
#include <string_view>

namespace levelc::fgd {

enum class TokenKind : std::uint8_t { end, word, quoted, symbol };

struct Token {
    TokenKind kind = TokenKind::end;
    std::string_view text{};  // as written, with its quotes
    SourcePos origin{};
};

/// Cheap to copy, which is how the parser looks further ahead.
class Lexer {
public:
    Lexer(std::string_view text, FileId file);

    const Token& peek() const { return next_; }
    Token take();

    bool at(char symbol) const { return next_.kind == TokenKind::symbol && next_.text[0] == symbol; }
    bool accept(char symbol);
    void expect(char symbol, std::string_view purpose);
    std::string_view expect_word(std::string_view what);

    /// While this is on, a text ends with its line, which gets the lexer back in step after a missing quote.
    void distrust_quotes(bool on) { distrusts_quotes_ = on; }

    /// Throws "expected WHAT, but found" the next token.
    [[noreturn]] void fail(std::string_view what) const;

private:
    void advance(std::size_t bytes);
    void skip_blanks_and_comments();
    std::size_t quoted_size() const;
    std::size_t word_size() const;

    std::string_view rest_;
    SourcePos position_;
    Token next_;
    std::size_t count_ = 0;
    bool distrusts_quotes_ = false;
};

/// A word as it is; a quoted token without its quotes, and with `\"` decoded.
std::string text_of(const Token& token);

}  // namespace levelc::fgd
