#include "formats/nxlv/document.hpp"
#include "formats/nxlv/encoding.hpp"
#include "formats/nxlv/lines.hpp"

namespace levelc::nxlv {
namespace {

class Parser {
public:
    Parser(std::string_view text, FileId file) : rest_(text), file_(file) {}

    /// Reads up to the entry's `$END`. The end of the file closes every section.
    void read_body(Entry& entry, std::size_t depth) {
        if (depth > max_depth)
            throw Error(entry.origin, "limit", concat("sections are nested more than ", max_depth, " deep"));
        for (Index own_lines = depth > 0 ? 1 : 0; !rest_.empty();) {
            const Line line = next_line();
            if (line.kind == Line::Kind::open) {
                entry.sections.push_back({.name = upper(line.key.substr(1)),
                                          .layout = {std::string(line.text), own_lines},
                                          .origin = position(line)});
                read_body(entry.sections.back(), depth + 1);
                continue;
            }
            if (line.text == "\n" && entry.layout.lines.ends_with('\r'))
                entry.layout.lines += section_gap;
            entry.layout.lines += line.text;
            ++own_lines;
            if (line.kind == Line::Kind::close && depth > 0)
                return;
            if (line.kind != Line::Kind::skipped)
                entry.properties.push_back({upper(line.key), std::string(line.value), position(line)});
        }
    }

private:
    Line next_line() {
        if (++line_number_ > max_lines)
            throw Error({file_, line_number_}, "limit", concat("the file has more than ", max_lines, " lines"));
        return take_line(rest_);
    }

    SourcePos position(const Line& line) const {
        return {file_, line_number_, static_cast<std::uint32_t>(line.indent().size() + 1)};
    }

    std::string_view rest_;
    FileId file_;
    std::uint32_t line_number_ = 0;
};

}  // namespace

Document parse(std::string_view bytes, FileId file) {
    if (bytes.size() > max_bytes)
        throw Error({.file = file}, "limit", concat("the file is larger than ", max_bytes >> 20U, " MiB"));
    const auto [text, encoding] = decode(bytes, file);
    if (text.find('\0') < text.find_last_not_of('\0'))  // padding at the end is harmless
        throw Error({.file = file}, "not-text", "the file holds binary data, where NeoLemmix's text was expected");

    Document document{.root = {.origin = {.file = file}}, .encoding = encoding};
    Parser(text, file).read_body(document.root, 0);
    return document;
}

}  // namespace levelc::nxlv
