#include "framework/core/yaml/yaml.hpp"

#include <levelc/encoding.hpp>

#include <yaml-cpp/eventhandler.h>
#include <yaml-cpp/exceptions.h>
#include <yaml-cpp/parser.h>

#include <map>
#include <set>
#include <sstream>

namespace levelc::core {
namespace {

constexpr std::string_view quoting_advice = "; put quotes around a name that starts with *, {, ! or #";
constexpr std::string_view no_break_space = "\xC2\xA0";

SourcePos position_of(const YAML::Mark& mark, FileId file) {
    if (mark.is_null())
        return {file};
    return {file, static_cast<std::uint32_t>(mark.line + 1), static_cast<std::uint32_t>(mark.column + 1)};
}

/// Builds the tree from the parser's events, which is the one place where limits can act before memory is spent.
class TreeBuilder final : public YAML::EventHandler {
public:
    TreeBuilder(FileId file, std::string_view text) : file_(file), text_(text) {}

    Value take_root() { return std::move(root_); }

    void OnDocumentStart(const YAML::Mark& mark) override {
        if (std::exchange(started_, true))
            throw Error(at(mark), "yaml-syntax", "unexpected text after the end of the YAML document");
    }
    void OnDocumentEnd() override {}

    void OnNull(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        spend({.values = 1}, at(mark));
        finish({.origin = at(mark)}, anchor);
    }

    void OnScalar(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                  const std::string& text) override {
        refuse_tag(mark, tag);
        refuse_open_quote(mark);
        if (text == "<<" && tag == "?")  // unquoted
            throw Error(at(mark), "yaml-syntax", "merge keys (<<) are not supported; write the keys out");
        spend({1, text.size()}, at(mark));
        finish({.kind = Value::Kind::scalar, .text = text, .origin = at(mark)}, anchor);
    }

    void OnAlias(const YAML::Mark& mark, YAML::anchor_t anchor) override {
        const auto found = anchors_.find(anchor);
        if (found == anchors_.end())
            throw Error(at(mark), "yaml-alias", "this alias is inside the value that it names");
        spend(size_of(found->second), at(mark));
        finish(found->second, YAML::NullAnchor);
    }

    void OnSequenceStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                         YAML::EmitterStyle::value /*style*/) override {
        begin(Value::Kind::list, mark, tag, anchor);
    }
    void OnMapStart(const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor,
                    YAML::EmitterStyle::value /*style*/) override {
        begin(Value::Kind::map, mark, tag, anchor);
    }
    void OnSequenceEnd() override { end(); }
    void OnMapEnd() override { end(); }

private:
    struct Size {
        std::size_t values = 0, bytes = 0, depth = 0;
    };

    struct Open {
        Value value;
        YAML::anchor_t anchor;
        std::optional<Value> key{};  // read, and waiting for its value
        std::set<std::string> keys{};
    };

    static Size size_of(const Value& value) {
        Size size{1, value.text.size() + value.key.size()};
        for (const Value& item : value.items) {
            const Size inner = size_of(item);
            size = {size.values + inner.values, size.bytes + inner.bytes, std::max(size.depth, inner.depth + 1)};
        }
        return size;
    }

    SourcePos at(const YAML::Mark& mark) const { return position_of(mark, file_); }

    void spend(const Size& size, SourcePos origin) {
        spent_.values += size.values;
        spent_.bytes += size.bytes;
        if (open_.size() + size.depth > max_yaml_depth)
            throw Error(origin, "yaml-limit", concat("the nesting passes the limit of ", max_yaml_depth, " levels"));
        if (spent_.values > max_yaml_values || spent_.bytes > 4 * max_yaml_size)
            throw Error(origin, "yaml-limit",
                        concat("with its aliases written out, this passes the limit of ", max_yaml_values,
                               " values or ", 4 * max_yaml_size >> 20U, " MiB"));
    }

    /// Unquoted, the texture name `!water` would be a tag, and vanish.
    void refuse_tag(const YAML::Mark& mark, const std::string& tag) const {
        if (tag.size() > 1 && tag.starts_with('!'))
            throw Error(at(mark), "yaml-syntax", concat("unknown tag ", excerpt(tag), quoting_advice));
    }

    /// yaml-cpp lets a quote that is never closed swallow the rest of the file.
    void refuse_open_quote(const YAML::Mark& mark) const {
        const auto start = static_cast<std::size_t>(mark.pos);
        if (start >= text_.size() || (text_[start] != '"' && text_[start] != '\''))
            return;
        const char quote = text_[start];
        for (std::size_t i = start + 1; i < text_.size(); ++i) {
            if (text_.substr(i).starts_with(quote == '"' ? "\\" : "''"))
                ++i;
            else if (text_[i] == quote)
                return;
        }
        throw Error(at(mark), "yaml-syntax", "this quote is never closed");
    }

    void begin(Value::Kind kind, const YAML::Mark& mark, const std::string& tag, YAML::anchor_t anchor) {
        refuse_tag(mark, tag);
        spend({.values = 1, .depth = 1}, at(mark));
        open_.push_back({{.kind = kind, .origin = at(mark)}, anchor});
    }

    void end() {
        Open done = std::move(open_.back());
        open_.pop_back();
        finish(std::move(done.value), done.anchor);
    }

    void finish(Value value, YAML::anchor_t anchor) {
        if (anchor != YAML::NullAnchor) {
            spend(size_of(value), value.origin);
            anchors_[anchor] = value;
        }
        if (open_.empty())
            root_ = std::move(value);
        else if (open_.back().value.kind == Value::Kind::list)
            open_.back().value.items.push_back(std::move(value));
        else
            add_to_map(open_.back(), std::move(value));
    }

    static void add_to_map(Open& map, Value value) {
        if (map.key) {
            value.key = std::move(map.key->text);
            value.origin = map.key->origin;
            map.value.items.push_back(std::move(value));
            map.key.reset();
            return;
        }
        if (value.kind != Value::Kind::scalar)
            throw Error(value.origin, "yaml-syntax", concat("a key must be plain text", quoting_advice));
        if (!map.keys.insert(value.text).second)
            throw Error(value.origin, "yaml-repeated-key",
                        concat("the key ", excerpt(value.text), " is repeated; remove one"));
        map.key = std::move(value);
    }

    FileId file_;
    std::string_view text_;
    bool started_ = false;
    Size spent_;
    std::vector<Open> open_;
    std::map<YAML::anchor_t, Value> anchors_;
    Value root_;
};

SourcePos position_in(std::string_view text, std::size_t offset, FileId file) {
    const std::string_view before = text.substr(0, offset);
    return {file, static_cast<std::uint32_t>(std::ranges::count(before, '\n') + 1),
            static_cast<std::uint32_t>(offset - before.rfind('\n'))};
}

/// yaml-cpp takes these for text, and then reports something else, or nothing.
void refuse_false_spaces(std::string_view text, FileId file) {
    std::size_t open_brackets = 0;
    for (const std::string_view line : split(text, "\n")) {
        const std::string_view content = trimmed(line);
        if (content.empty() || content.starts_with('#'))
            continue;
        const std::size_t tab = line.find('\t');
        if (open_brackets == 0 && tab < static_cast<std::size_t>(content.data() - line.data()))
            throw Error(position_in(text, line.data() - text.data() + tab, file), "yaml-syntax",
                        "YAML cannot be indented with tabs; use spaces");
        const std::size_t hard_space =
            content.starts_with(no_break_space) ? 0 : content.find(concat(':', no_break_space));
        if (hard_space != std::string_view::npos)
            throw Error(position_in(text, content.data() - text.data() + hard_space, file), "yaml-syntax",
                        "there is a no-break space here, as web pages have; type a plain one");
        for (const char c : content) {
            if (c == '[' || c == '{')
                ++open_brackets;
            else if ((c == ']' || c == '}') && open_brackets > 0)
                --open_brackets;
        }
    }
}

/// Without a byte-order mark, and with line feeds alone.
std::string clean_text(const File& file) {
    std::string storage, text;
    const std::string_view plain = plain_text(file.bytes, storage);
    for (std::size_t i = 0; i < plain.size(); ++i) {
        if (is_blank(plain[i]) && std::string_view(" \t\r\n").find(plain[i]) == std::string_view::npos)
            throw Error(position_in(plain, i, file.id), "yaml-syntax",
                        "this is not text: it holds a control character");
        if (!plain.substr(i).starts_with("\r\n"))
            text += plain[i] == '\r' ? '\n' : plain[i];
    }
    return text;
}

}  // namespace

Value parse_yaml(const File& file) {
    if (file.bytes.size() > max_yaml_size)
        throw Error({file.id}, "yaml-limit",
                    concat("this passes the limit of ", max_yaml_size >> 20U, " MiB for YAML"));
    const std::string text = clean_text(file);
    refuse_false_spaces(text, file.id);
    TreeBuilder builder(file.id, text);
    try {
        std::istringstream stream(text);
        YAML::Parser parser(stream);
        if (parser.HandleNextDocument(builder))
            parser.HandleNextDocument(builder);  // only to refuse it
    } catch (const YAML::Exception& error) {
        const bool about_alias = error.msg.find("anchor") != std::string::npos ||
                                 error.msg.find("alias") != std::string::npos ||
                                 error.msg == YAML::ErrorMsg::END_OF_MAP_FLOW;
        throw Error(position_of(error.mark, file.id), "yaml-syntax",
                    concat("invalid YAML: ", error.msg, about_alias ? quoting_advice : ""));
    }
    return builder.take_root();
}

std::string scalar_yaml(std::string_view text) {
    const auto is_plain = [](char c) {
        return is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z') ||
               std::string_view("_./$+-").find(c) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, is_plain) && lower(text) != "null" && text != "-" &&
        !text.starts_with("---") && !text.starts_with("..."))
        return std::string(text);

    constexpr std::string_view hex = "0123456789abcdef";
    std::string quoted = "\"";
    for (const char c : text) {
        if (c != ' ' && is_blank(c))
            append(quoted, "\\x", hex[c / 16], hex[c % 16]);
        else
            append(quoted, c == '"' || c == '\\' ? "\\" : "", c);
        if (quoted.ends_with(no_break_space))
            quoted.replace(quoted.size() - no_break_space.size(), no_break_space.size(), "\\u00a0");
    }
    return quoted + '"';
}

std::string flow_yaml(const Value& value) {
    if (value.kind == Value::Kind::empty)
        return "null";
    if (value.kind == Value::Kind::scalar)
        return scalar_yaml(value.text);
    const bool is_map = value.kind == Value::Kind::map;
    std::string text;
    for (const Value& item : value.items)
        append(text, text.empty() ? "" : ", ", is_map ? scalar_yaml(item.key) + ": " : "", flow_yaml(item));
    return is_map ? '{' + text + '}' : '[' + text + ']';
}

}  // namespace levelc::core
