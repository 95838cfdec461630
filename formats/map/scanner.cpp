#include "formats/map/scanner.hpp"

#include <charconv>
#include <limits>

namespace levelc::map {
namespace {

constexpr bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }
constexpr bool is_symbol(char c) { return c == '(' || c == ')' || c == '[' || c == ']' || c == '{' || c == '}'; }

constexpr bool ends_token(std::string_view rest) {
    return rest.empty() || is_blank(rest[0]) || is_symbol(rest[0]) || rest[0] == ';' || rest.starts_with("//") ||
           rest.starts_with("/*");
}

/// Microsoft's C library prints `1.#INF`, `-1.#IND` and `1.#QNAN`.
constexpr bool is_microsoft_non_finite(std::string_view token) {
    return token.starts_with("1.#") || token.starts_with("-1.#");
}

}  // namespace

void Scanner::take_byte() {
    const char byte = *at_++;
    if (byte == '\n' || (byte == '\r' && (at_ == end_ || *at_ != '\n'))) {
        ++line_;
        line_start_ = at_;
    }
}

char Scanner::skip_blanks_and_comments() {
    if (at_ != gap_end_)
        gap_start_ = position();
    while (at_ != end_) {
        if (is_blank(*at_))
            take_byte();
        else if (*at_ == ';' || rest().starts_with("//") || at_hash_comment())
            at_ = std::find_if(at_, end_, [](char c) { return is_line_end(c); });
        else if (rest().starts_with("/*"))
            skip_block_comment();
        else
            break;
    }
    gap_end_ = at_;
    return at_ != end_ ? *at_ : '\0';
}

/// A face's texture can start with "#" too, but then no blank follows, and the ")" of a point is before it.
bool Scanner::at_hash_comment() const {
    return *at_ == '#' && (end_ - at_ == 1 || is_blank(at_[1]) || !trimmed({line_start_, at_}).ends_with(')'));
}

void Scanner::skip_block_comment() {
    const std::size_t close = rest().find("*/", 2);
    if (close == std::string_view::npos)
        throw Error(position(), "map-syntax", "this comment has no closing */");
    for (const char* const stop = at_ + close + 2; at_ != stop;)
        take_byte();
}

const char* Scanner::after_decimal(const char* at, double& value) {
    const auto [stop, error] = std::from_chars(at, at + longest_decimal, value);
    return error == std::errc() && *stop == ' ' && std::isfinite(value) ? stop + 1 : nullptr;
}

double Scanner::general_number(const char* what, bool finite) {
    const char* const first = at_ + (rest().starts_with('+') && !rest().starts_with("+-") ? 1 : 0);
    double value = 0;
    auto [stop, error] = std::from_chars(first, end_, value);
    if (error == std::errc::invalid_argument || !ends_token({stop, end_})) {
        if (!is_microsoft_non_finite(next_token()))
            fail_inside_line(what);
        value = std::numeric_limits<double>::infinity();
        stop = at_ + next_token().size();
    } else if (error == std::errc::result_out_of_range) {
        const std::string_view digits(first + 1, stop);
        const bool tiny = digits.find('-') != std::string_view::npos || next_token().starts_with("0.") ||
                          next_token().starts_with("-0.");
        value = tiny ? 0 : std::numeric_limits<double>::infinity();
    }
    if (finite && !std::isfinite(value))
        throw Error(position(), "map-syntax", concat(what, " must be finite, but this is ", excerpt(next_token())));
    at_ = stop;
    return value;
}

std::string Scanner::quoted(const char* what) {
    if (peek() != '"')
        fail(what);
    const SourcePos start = position();
    std::string text;
    const char* run = ++at_;
    while (at_ != end_ && *at_ != '"') {
        if (*at_ == '\\' && end_ - at_ > 2) {
            // Before a line break, \" is a path's last backslash and the closing quote.
            if (at_[1] == '"' && !is_line_end(at_[2])) {
                text.append(run, at_);
                run = ++at_;
            } else if (at_[1] == '\\') {
                ++at_;
            }
        }
        take_byte();
    }
    if (at_ == end_)
        throw Error(start, "map-syntax", "the file ends before this text's closing quote");
    text.append(run, at_++);
    if (line_ != start.line) {
        last_multiline_ = start;
        last_multiline_end_ = line_;
    }
    return text;
}

std::string_view Scanner::name() {
    // Where a name is due, a "#" that starts a word is no comment, even at the start of a line.
    while (at_ != end_ && is_blank(*at_) && trimmed(rest().substr(0, 16)).starts_with('#'))
        take_byte();
    const bool starts_with_hash = end_ - at_ > 1 && *at_ == '#' && !is_blank(at_[1]);
    if (!starts_with_hash && peek() == 0)
        fail("a texture name");
    if (*at_ != '"') {
        const char* const first = std::exchange(at_, std::find_if(at_, end_, [](char c) { return is_blank(c); }));
        return {first, at_};
    }
    const SourcePos start = position();
    unescaped_name_.clear();
    for (++at_; at_ != end_ && *at_ != '"' && !is_line_end(*at_); ++at_) {
        if (rest().starts_with("\\\"") || rest().starts_with("\\\\"))
            ++at_;
        unescaped_name_ += *at_;
    }
    if (!rest().starts_with('"'))
        throw Error(start, "map-syntax", "this texture name has no closing quote");
    ++at_;
    return unescaped_name_;
}

std::string_view Scanner::word() {
    peek();
    const char* const stop = std::find_if(at_, end_, [](char c) { return !is_letter(c) && !is_digit(c); });
    return {std::exchange(at_, stop), stop};
}

std::string_view Scanner::next_token() const {
    const std::string_view text = rest();
    std::size_t size = 1;
    while (size < text.size() && !is_symbol(text[0]) && !ends_token(text.substr(size)))
        ++size;
    return text.substr(0, size);
}

void Scanner::fail(std::string_view what) {
    if (peek() == 0)
        throw Error(gap_start_, "map-syntax",
                    concat("expected ", what, ", but the file ends; it may have been cut short"));
    const std::string_view token = next_token();
    std::string message = concat("expected ", what, ", but found ", excerpt(token));
    if (last_multiline_end_ == line_)
        throw Error(last_multiline_, "map-syntax",
                    concat("this text runs on to line ", line_, ", so its closing quote is probably missing"));
    if (const std::size_t comma = token.find(','); comma > 0 && comma < token.size() - 1 && is_digit(token[comma - 1]))
        message += "; numbers need a decimal point, not a comma";
    throw Error(position(), "map-syntax", message);
}

/// When the next face or brace comes too early, the fault is at the end of the line before it.
void Scanner::fail_inside_line(std::string_view what) {
    if (is_symbol(peek()) && at_ == gap_end_ && gap_start_.line < line_)
        throw Error(gap_start_, "map-syntax", concat("expected ", what, ", but the line ends"));
    fail(what);
}

void Scanner::fail_symbol(char symbol, const char* purpose) {
    const std::string what = concat('"', symbol, "\" ", purpose);
    if (symbol != '{')
        fail_inside_line(what);
    fail(what);
}

}  // namespace levelc::map
