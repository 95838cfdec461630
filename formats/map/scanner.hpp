// The tokens of a .map file, taken on demand, since what a token is depends on where it stands.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/text.hpp>
#include <levelc/vec.hpp>

#include <array>
#include <bit>
#include <cstring>
#include <string>
#include <string_view>

namespace levelc::map {

constexpr bool is_line_end(char c) { return c == '\n' || c == '\r'; }

/// Every call that takes a token first skips blanks and comments. The common cases are inline: they are most of the
/// time that a conversion takes.
class Scanner {
public:
    Scanner(std::string_view text, FileId file)
        : at_(text.data()), end_(text.data() + text.size()), line_start_(at_), file_(file) {}

    /// The first byte of the next token; 0 at the end.
    char peek() {
        const char* at = at_;
        if (end_ - at >= 2) {
            at += *at == ' ' ? 1 : 0;
            at_ = at;
            if (!is_blank(*at) && *at != '/' && *at != ';' && *at != '#')
                return *at;
        }
        return skip_blanks_and_comments();
    }

    bool accept(char symbol) {
        const bool found = peek() == symbol;
        at_ += found ? 1 : 0;
        return found;
    }

    void expect(char symbol, const char* purpose) {
        if (!accept(symbol))
            fail_symbol(symbol, purpose);
    }

    /// A number, correctly rounded. An infinity or NaN, in any C library's spelling, is refused unless `finite` is off.
    double number(const char* what, bool finite = true) {
        constexpr std::ptrdiff_t most_digits = 9;
        const bool negative = peek() == '-';
        if (end_ - at_ > most_digits + 1) {
            const char* const first = at_ + (negative ? 1 : 0);
            const char* at = first;
            std::int32_t whole = 0;
            while (is_digit(*at) && at - first < most_digits)
                whole = whole * 10 + (*at++ - '0');
            if (is_blank(*at) && at != first) {
                at_ = at;
                return negative ? -whole : whole;
            }
        }
        return general_number(what, finite);
    }

    /// Takes `( 1 2 3 )` or the like in one go, if it is spaced so and its numbers are ordinary, as nearly all are.
    template <std::size_t Count>
    bool accept_plain_group(char open, const std::array<double*, Count>& numbers, char close) {
        constexpr std::ptrdiff_t longest = (longest_decimal + 1) * Count + 4;
        if (end_ - at_ < longest || at_[0] != open || at_[1] != ' ')
            return false;
        const char* at = at_ + 2;
        for (double* const number : numbers) {
            const char* const after = after_short_whole(at, *number);
            at = after != nullptr ? after : after_decimal(at, *number);
            if (at == nullptr)
                return false;
        }
        if (*at != close)
            return false;
        at_ = at + (at[1] == ' ' ? 2 : 1);
        return true;
    }

    /// A key or value. Only `\"` is decoded.
    std::string quoted(const char* what);
    /// A texture name, quoted or up to the next blank. The view lasts until the next call.
    std::string_view name();
    /// Letters and digits; empty if something else is next.
    std::string_view word();

    /// What has not been taken yet, blanks included.
    std::string_view rest() const { return {at_, static_cast<std::size_t>(end_ - at_)}; }
    /// Of the next token, once `peek` has found it.
    SourcePos position() const { return {file_, line_, static_cast<std::uint32_t>(at_ - line_start_ + 1)}; }

    /// Throws "expected WHAT, but found" the next token.
    [[noreturn]] void fail(std::string_view what);

private:
    /// Reads up to seven digits with their sign, and the space after them; null for anything else. It works on eight
    /// bytes at once, since a loop would mispredict at every change of length.
    static const char* after_short_whole(const char* at, double& value) {
        const bool negative = *at == '-';
        const char* const first = at + (negative ? 1 : 0);
        std::uint64_t bytes = 0;
        std::memcpy(&bytes, first, sizeof bytes);
        bytes ^= 0x3030303030303030U;  // digits become 0 to 9
        const std::uint64_t others = ((bytes + 0x7676767676767676U) | bytes) & 0x8080808080808080U;
        const int digits = std::countr_zero(others) / 8;
        if (std::endian::native != std::endian::little || digits % 8 == 0 || first[digits] != ' ')
            return nullptr;
        bytes <<= 64 - 8 * digits;
        bytes = (bytes * 10 + (bytes >> 8U)) & 0x00FF00FF00FF00FFU;
        bytes = (bytes * 100 + (bytes >> 16U)) & 0x0000FFFF0000FFFFU;
        const auto whole = static_cast<std::int32_t>(bytes * 10000 + (bytes >> 32U));
        value = whole * (1 - 2 * static_cast<int>(negative));
        return first + digits + 1;
    }

    /// The same for a finite number of up to `longest_decimal` bytes.
    static const char* after_decimal(const char* at, double& value);
    static constexpr std::ptrdiff_t longest_decimal = 25;

    char skip_blanks_and_comments();
    bool at_hash_comment() const;
    void skip_block_comment();
    void take_byte();
    double general_number(const char* what, bool finite);
    std::string_view next_token() const;
    [[noreturn]] void fail_inside_line(std::string_view what);
    [[noreturn]] void fail_symbol(char symbol, const char* purpose);

    const char *at_, *end_, *line_start_;
    FileId file_;
    std::uint32_t line_ = 1;
    SourcePos gap_start_{};  // of the blanks and comments that end at `gap_end_`
    const char* gap_end_ = nullptr;
    SourcePos last_multiline_{};  // of a quoted text: the likely cause of a later error
    std::uint32_t last_multiline_end_ = 0;
    std::string unescaped_name_;
};

}  // namespace levelc::map
