#include "formats/vmf/blocks.hpp"

#include "formats/hammer/limits.hpp"

namespace levelc::vmf {
namespace {

constexpr bool ends_word(char c) { return is_blank(c) || c == '{' || c == '}' || c == '"'; }
constexpr bool parts_numbers(char c) { return is_blank(c) || c == '(' || c == ')' || c == '[' || c == ']'; }

}  // namespace

void read_numbers(const Item& item, std::span<double> numbers) {
    const auto end = item.value.end();
    auto at = std::find_if_not(item.value.begin(), end, parts_numbers);
    bool sound = true;
    for (double& number : numbers) {
        const auto stop = std::find_if(at, end, parts_numbers);
        const std::optional<double> parsed = parse_number(std::string_view(at, stop));
        sound = sound && parsed;
        number = parsed.value_or(0);
        at = std::find_if_not(stop, end, parts_numbers);
    }
    if (!sound || at != end)
        throw Error(item.origin, "bad-number",
                    concat(excerpt(item.name), " must be ", counted(numbers.size(), "number", "numbers"), ", not ",
                           excerpt(item.value)));
}

double number_in(const Item& item) {
    double number = 0;
    read_numbers(item, {&number, 1});
    return number;
}

Vec3 vector_in(const Item& item) {
    std::array<double, 3> numbers{};
    read_numbers(item, numbers);
    return {numbers[0], numbers[1], numbers[2]};
}

SourcePos BlockReader::position() const { return {file_, line_, static_cast<std::uint32_t>(at_ - line_start_ + 1)}; }

void BlockReader::advance_to(std::size_t offset) {
    for (; at_ < std::min(offset, text_.size()); ++at_) {
        if (text_[at_] == '\n') {
            ++line_;
            line_start_ = at_ + 1;
        }
    }
}

bool BlockReader::skip_blanks() {
    while (at_ < text_.size()) {
        if (is_blank(text_[at_]))
            advance_to(at_ + 1);
        else if (text_.substr(at_).starts_with("//"))
            advance_to(text_.find('\n', at_));
        else
            return true;
    }
    return false;
}

/// Hammer has no escapes: a backslash before a quote is the end of a folder's name.
std::string_view BlockReader::take_token() {
    const std::size_t start = at_;
    if (text_[start] != '"') {
        while (at_ < text_.size() && !ends_word(text_[at_]))
            ++at_;
        return text_.substr(start, at_ - start);
    }
    const std::size_t end = text_.find('"', start + 1);
    if (end == std::string_view::npos)
        throw Error(position(), "truncated", "the file ends too soon: this quote is never closed");
    advance_to(end + 1);
    return text_.substr(start + 1, end - start - 1);
}

std::optional<Item> BlockReader::next() {
    if (!skip_blanks()) {
        if (open_.empty())
            return std::nullopt;
        throw Error(position(), "truncated",
                    concat("the file ends too soon: the block ", excerpt(open_.back().name), " of line ",
                           open_.back().origin.line, " is still open"));
    }
    if (text_[at_] == '}' && !open_.empty()) {
        ++at_;
        open_.pop_back();
        return std::nullopt;
    }
    Item item{.origin = position()};
    if (text_[at_] == '{' || text_[at_] == '}')
        throw Error(item.origin, "vmf-syntax", concat("expected a key or a block's name, but found ", text_[at_]));
    item.name = take_token();
    if (!skip_blanks())
        throw Error(item.origin, "truncated", concat("the file ends too soon: nothing follows ", excerpt(item.name)));
    if (text_[at_] == '{') {
        ++at_;
        item.opens_block = true;
        open_.push_back(item);
        check(open_.size(), hammer::limits::depth, item.origin);
    } else if (text_[at_] == '}' || line_ != item.origin.line) {
        // A stray quote would otherwise turn all later keys into values.
        throw Error(item.origin, "vmf-syntax", concat("expected a value or { after ", excerpt(item.name)));
    } else {
        item.value = take_token();
    }
    return item;
}

}  // namespace levelc::vmf
