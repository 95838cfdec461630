#include <map>
#include <span>

#include "formats/nxlv/document.hpp"
#include "formats/nxlv/encoding.hpp"
#include "formats/nxlv/lines.hpp"
#include "formats/nxlv/places.hpp"

namespace levelc::nxlv {
namespace {

using Kind = Line::Kind;

/// The indentation of a section's brackets and of its keys.
struct Indents {
    std::string outer{}, inner{};
};

/// An entry's old lines. Those of its body run from `first` to before `last`.
struct OldLines {
    std::vector<Line> lines{};
    Index first = 0, last = 0;

    bool has_key(Index i) const { return lines[i].kind != Kind::skipped; }
};

OldLines old_lines_of(const Entry& entry, bool is_root) {
    OldLines old;
    old.lines.reserve(entry.properties.size() + 2);
    for (std::string_view rest = entry.layout.lines; !rest.empty();)
        if (const Line line = take_line(rest); line.text != section_gap || old.lines.empty())
            old.lines.push_back(line);
    old.last = static_cast<Index>(old.lines.size());
    if (!is_root && old.last > 0 && old.lines.front().kind == Kind::open) {
        old.first = 1;
        old.last -= old.lines.back().kind == Kind::close ? 1 : 0;
    }
    return old;
}

/// For each property, the line that it was read from, or `none`. Repeats of a key pair off in order.
std::vector<Index> match_properties(std::span<const Property> properties, const OldLines& old) {
    std::vector<Index> matches;
    matches.reserve(properties.size());
    std::multimap<std::string, Index> unmatched;
    for (Index i = old.first; i < old.last; ++i) {
        if (!old.has_key(i))
            continue;
        const bool in_step = unmatched.empty() && matches.size() < properties.size() &&
                             equal_ignoring_case(properties[matches.size()].key, old.lines[i].key);
        if (in_step)
            matches.push_back(i);
        else
            unmatched.emplace(upper(old.lines[i].key), i);
    }
    for (const Property& property : properties.subspan(matches.size())) {
        const std::string key = upper(property.key);
        const auto found = unmatched.lower_bound(key);
        const bool is_old = found != unmatched.end() && found->first == key;
        matches.push_back(is_old ? found->second : none);
        if (is_old)
            unmatched.erase(found);
    }
    return matches;
}

void require_word(std::string_view word, Kind kind, SourcePos origin) {
    std::string_view text = word;
    const Line line = take_line(text);
    if (line.kind != kind || line.key != word)
        throw Error(origin, "unwritable", concat(excerpt(word), " cannot name a key or section of a .nxlv file"));
}

void require_one_line(const Property& property) {
    if (property.value.find_first_of(std::string_view("\r\n\0", 3)) != std::string::npos)
        throw Error(property.origin, "unwritable",
                    concat("the value of ", property.key, " has a line break or NUL, which .nxlv cannot hold"));
}

/// The first line end in the entry or its first section.
std::string_view line_end_of(const Entry& entry) {
    std::string_view rest = entry.layout.lines;
    const std::string_view ending = take_line(rest).ending();
    return !ending.empty() ? ending : entry.sections.empty() ? "\n" : line_end_of(entry.sections.front());
}

class Printer {
public:
    explicit Printer(const Entry& root) : line_end_(line_end_of(root)) {}

    /// `indents` are for an entry with no old lines; they are updated, so that the next can follow this one.
    void print_entry(const Entry& entry, std::size_t depth, Indents& indents) {
        if (depth > max_depth)
            throw Error(entry.origin, "limit", concat("sections are nested more than ", max_depth, " deep"));
        const OldLines old = old_lines_of(entry, depth == 0);
        learn_indents(old, indents);
        if (depth == 0) {
            print_body(entry, old, depth, indents.inner);
            return;
        }

        if (old.first > 0 && equal_ignoring_case(old.lines[0].key.substr(1), entry.name)) {
            emit(old.lines[0].text);
        } else {
            require_word('$' + entry.name, Kind::open, entry.origin);
            emit(concat(indents.outer, '$', entry.name, line_end_));
        }
        print_body(entry, old, depth, indents.inner);
        if (old.last < old.lines.size())
            emit(old.lines.back().text);
        else if (old.first > 0)
            append(owed_ends_, indents.outer, "$END", line_end_);
        else
            emit(concat(indents.outer, "$END", line_end_));
    }

    std::string take_text() { return std::move(text_); }

private:
    static void learn_indents(const OldLines& old, Indents& indents) {
        if (old.first > 0)
            indents.outer = old.lines[0].indent();
        for (Index i = old.first; i < old.last; ++i) {
            if (old.has_key(i)) {
                indents.inner = old.lines[i].indent();
                return;
            }
        }
    }

    void print_body(const Entry& entry, const OldLines& old, std::size_t depth, const std::string& indent) {
        const std::vector<Index> matches = match_properties(entry.properties, old);
        const std::vector<Index> key_places = assign_places(matches, old.first);
        std::vector<Index> places;
        places.reserve(entry.sections.size());
        for (const Entry& section : entry.sections)
            places.push_back(section.layout.place == none ? none : std::min(section.layout.place, old.last));
        places = assign_places(std::move(places), old.last + 1);

        const bool is_spaced = old.lines.empty() && !places.empty() && entry.sections.front().layout.place == none;
        Indents indents{indent, indent + "  "};
        std::size_t key = 0, section = 0;
        for (Index i = old.first; i <= old.last + 1; ++i) {
            for (; section < places.size() && places[section] <= i; ++section) {
                if (is_spaced && !text_.empty())
                    emit(line_end_);
                print_entry(entry.sections[section], depth + 1, indents);
            }
            for (; key < key_places.size() && key_places[key] <= i; ++key) {
                if (matches[key] == none)
                    print_new(entry.properties[key], indent);
                else
                    print_over(entry.properties[key], old.lines[matches[key]]);
            }
            if (i < old.last && !old.has_key(i))
                emit(old.lines[i].text);
        }
    }

    void print_new(const Property& property, std::string_view indent) {
        require_word(property.key, Kind::property, property.origin);
        require_one_line(property);
        emit(concat(indent, property.key, property.value.empty() ? "" : " ", property.value, line_end_));
    }

    void print_over(const Property& property, const Line& line) {
        if (property.value == line.value) {
            emit(line.text);
            return;
        }
        require_one_line(property);
        if (line.value.empty() || property.value.empty())
            emit(concat(line.indent(), line.key, property.value.empty() ? "" : " ", property.value, line.ending()));
        else
            emit(concat(line.text.substr(0, line.value.data() - line.text.data()), property.value, line.ending()));
    }

    /// What the end of the old file left open is closed only if something now follows it.
    void emit(std::string_view line) {
        if (!text_.empty() && text_.back() != '\n' && text_.back() != '\r')
            text_ += line_end_;
        append(text_, owed_ends_, line);
        owed_ends_.clear();
    }

    std::string_view line_end_;
    std::string text_, owed_ends_;
};

}  // namespace

std::string print(const Document& document) {
    Printer printer(document.root);
    Indents indents;
    printer.print_entry(document.root, 0, indents);
    return encode(printer.take_text(), document.encoding);
}

}  // namespace levelc::nxlv
