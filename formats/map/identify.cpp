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

struct Signature {
    std::string_view start, verdict;
    std::size_t offset = 0;
};

constexpr std::string_view source_engine_map = "this is a Source engine .vmf; give it that extension";
constexpr std::string_view texture_archive = "this is a texture archive; give it with --textures";
constexpr std::string_view utf32 = "this is UTF-32 text; save it as UTF-8";

constexpr Signature lookalikes[] = {
    {"versioninfo", source_engine_map},
    {"RMF", "this is a Hammer or Worldcraft .rmf; give it that extension", 4},
    {"JHMF", "this is a J.A.C.K. .jmf; give it that extension"},
    {"WAD2", texture_archive},
    {"WAD3", texture_archive},
    {"\x89PNG", "this is a PNG image, a binary file; give its folder with --textures"},
    {"\xFF\xFE\0\0"sv, utf32},
    {"\0\0\xFE\xFF"sv, utf32},
    {"PACK", "this is a .pak archive; name a level in it, as in pak0.pak/maps/start.bsp"},
    {"PK\x03\x04", "this is a ZIP archive; name a level in it, as in levels.pk3/maps/start.bsp"},
    {"\x1F\x8B\x08", "this is a gzip file; unpack it first"},
    {"version https://git-lfs", "this is a Git LFS pointer; fetch the real file with git lfs pull"},
};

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

std::string_view explain_lookalike(std::string_view bytes) {
    std::string storage;
    const std::string_view text = trimmed(plain_text(bytes.substr(0, 256), storage));
    for (const Signature& signature : lookalikes)
        for (const std::string_view start : {bytes, text})
            if (start.size() > signature.offset && start.substr(signature.offset).starts_with(signature.start))
                return signature.verdict;
    return {};
}

std::string_view why_not_a_map(std::string_view text, FileId file) {
    if (const std::string_view verdict = explain_lookalike(text); !verdict.empty())
        return verdict;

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
    if ((word == "world" || word == "visgroups" || word == "viewsettings") && scanner.peek() == '{')
        return source_engine_map;
    if (equal_ignoring_case(word, "Begin"))
        return "this is an Unreal .t3d, not a .map; give it that extension";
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
