#include "formats/map/identify.hpp"

#include "formats/map/scanner.hpp"

#include <levelc/encoding.hpp>

namespace levelc::map {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t sample_bytes = 16384;

/// Past the keys and braces that come before the first face.
void skip_to_geometry(Scanner& scanner) {
    while (scanner.accept('{') || scanner.accept('}') || scanner.peek() == '"')
        if (scanner.peek() == '"')
            scanner.quoted("");
}

bool is_compiled_level(std::string_view text) {
    constexpr std::array marks = {"\x1D\0\0\0"sv, "\x1E\0\0\0"sv, "BSP2"sv, "2PSB"sv,
                                  "IBSP"sv,       "VBSP"sv,       "RBSP"sv, "QBSP"sv};
    return std::ranges::find(marks, text.substr(0, 4)) != marks.end();
}

}  // namespace

Family family_of(std::string_view bytes) {
    std::string storage;
    Scanner scanner(plain_text(bytes.substr(0, sample_bytes), storage), 0);
    Family family = Family::other;
    try {
        if (!scanner.accept('{'))
            return family;
        if (scanner.peek() == '"') {
            scanner.quoted("");
            if (scanner.peek() != '"')  // JSON has a colon here
                return family;
        } else if (scanner.peek() != '{') {
            return family;
        }
        family = Family::valve;
        skip_to_geometry(scanner);
        if (!scanner.word().empty())
            return Family::standard;
        for (int point = 0; point < 3; ++point) {
            scanner.expect('(', "");
            while (!scanner.accept(')'))
                scanner.number("");
        }
        scanner.name();
        return scanner.peek() == '[' ? Family::valve : Family::standard;
    } catch (const Error&) {  // the sample ended, or the parser will say what is wrong
        return family;
    }
}

std::string_view why_not_a_map(std::string_view text, FileId file) {
    if (is_compiled_level(text))
        return "this is a compiled .bsp, not a .map; give the map that it was compiled from";
    if (text.size() >= 7 && text.substr(4, 3) == "RMF")
        return "this is a Hammer or Worldcraft .rmf; export it as .map from the editor";
    if (text.starts_with("JHMF"))
        return "this is a J.A.C.K. .jmf; export it as .map from the editor";
    if (text.starts_with("WAD2") || text.starts_with("WAD3"))
        return "this is a texture WAD, not a .map; pass it with --textures";

    Scanner scanner(text, file);
    if (scanner.peek() == 0)
        return text.empty() ? "the file is empty" : "the file is empty, apart from blanks and comments";
    if (scanner.peek() == '{')
        return {};
    const std::string_view word = scanner.word();
    if (word == "Version")
        return doom3_refusal;
    if (word == "iwmap")
        return "this is a Call of Duty map, which levelc does not read";
    if ((word == "versioninfo" || word == "world" || word == "visgroups" || word == "viewsettings") &&
        scanner.peek() == '{')
        return "this is a Source engine .vmf, not a .map; export it as .map from J.A.C.K. or Hammer";
    if (equal_ignoring_case(word, "Begin"))
        return "this is an Unreal .t3d, not a .map; give it that extension";
    if (text.starts_with("version https://git-lfs"))
        return "this is a Git LFS pointer; fetch the map with `git lfs pull`";
    if (text.substr(0, sample_bytes).find('\0') != std::string_view::npos)
        return "this is a binary file, not a .map";
    return {};
}

Header header_of(std::string_view text) {
    Header header;
    for (const std::string_view line : split(text.substr(0, std::min(text.find('{'), sample_bytes)), "\r\n")) {
        const auto take = [&](std::string_view label, std::string& field) {
            if (field.empty() && trimmed(line).starts_with(label))
                field = trimmed(trimmed(line).substr(label.size()));
        };
        take("// Game:", header.game);
        take("// Format:", header.format);
    }
    return header;
}

}  // namespace levelc::map
