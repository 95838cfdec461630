// JSON appended to a string, with no document in between.
#pragma once

#include <levelc/encoding.hpp>
#include <levelc/text.hpp>
#include <levelc/vec.hpp>

#include <cmath>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>

namespace levelc {

/// Places the commas and quotes: `json.open('{').field("name", name).key("size").open('[').value(2).close().close()`.
class JsonWriter {
public:
    /// Each item of the outer `spread_depth` levels gets a line of its own.
    explicit JsonWriter(std::size_t spread_depth = 0) : spread_depth_(spread_depth) {}

    /// `bracket` is '{' or '['.
    JsonWriter& open(char bracket) {
        begin_item();
        text_ += bracket;
        closers_ += bracket == '{' ? '}' : ']';
        return *this;
    }

    JsonWriter& close() {
        const char closer = closers_.back();
        const bool spread = closers_.size() <= spread_depth_ && !just_opened();
        closers_.pop_back();
        if (spread)
            break_line();
        text_ += closer;
        return *this;
    }

    JsonWriter& key(std::string_view name) {
        value(name);
        text_ += spread_depth_ > 0 ? ": " : ":";
        after_key_ = true;
        return *this;
    }

    /// Any bytes: what is not UTF-8 is read as Latin-1.
    JsonWriter& value(std::string_view bytes) {
        constexpr std::string_view hex = "0123456789abcdef";
        begin_item();
        text_ += '"';
        for (const char c : to_utf8(bytes)) {
            const auto byte = static_cast<unsigned char>(c);
            if (c == '"' || c == '\\')
                append(text_, '\\', c);
            else if (byte < ' ')
                append(text_, "\\u00", hex[byte >> 4U], hex[byte & 15U]);
            else
                text_ += c;
        }
        text_ += '"';
        return *this;
    }

    template <class Number>
        requires std::is_arithmetic_v<Number>
    JsonWriter& value(Number number) {
        if constexpr (std::is_same_v<Number, bool>)
            return raw(number ? "true" : "false");
        else
            return std::isfinite(static_cast<double>(number)) ? raw(concat(number)) : raw("null");
    }

    JsonWriter& value(const Vec3& v) { return open('[').value(v.x).value(v.y).value(v.z).close(); }

    /// A value that is JSON already.
    JsonWriter& raw(std::string_view json) {
        begin_item();
        text_ += json;
        return *this;
    }

    template <class Content>
    JsonWriter& field(std::string_view name, const Content& content) {
        return key(name).value(content);
    }

    const std::string& text() const { return text_; }

private:
    bool just_opened() const { return text_.back() == '{' || text_.back() == '['; }
    void break_line() { text_.append(1, '\n').append(2 * closers_.size(), ' '); }

    void begin_item() {
        if (std::exchange(after_key_, false) || closers_.empty())
            return;
        const bool first = just_opened();
        if (!first)
            text_ += ',';
        if (closers_.size() <= spread_depth_)
            break_line();
        else if (!first && spread_depth_ > 0)
            text_ += ' ';
    }

    std::string text_, closers_;
    std::size_t spread_depth_;
    bool after_key_ = false;
};

}  // namespace levelc
