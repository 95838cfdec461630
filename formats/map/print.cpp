#include "formats/map/print.hpp"

#include "formats/map/scanner.hpp"

#include <levelc/text.hpp>

namespace levelc::map {
namespace {

std::string on_one_line(std::string_view text) {
    std::string line(text);
    std::ranges::replace_if(line, is_line_end, ' ');
    return line;
}

/// Each number with a space before it. Most are whole, and those print much faster as integers.
void print_numbers(std::string& text, std::initializer_list<double> numbers) {
    for (const double number : numbers) {
        if (std::abs(number) < 1e9 && static_cast<std::int32_t>(number) == number)
            append(text, ' ', static_cast<std::int32_t>(number));
        else
            append(text, ' ', number);
    }
}

/// Readers pair up backslashes, and take \" before a line break for the end of the text.
bool print_quoted(std::string& text, std::string_view value) {
    bool exact = true, unpaired_backslash = false;
    text += '"';
    for (std::size_t i = 0; i < value.size(); ++i) {
        if (value[i] == '"') {
            const bool before_break = i + 1 < value.size() && is_line_end(value[i + 1]);
            append(text, unpaired_backslash ? "\\" : "", "\\\"", before_break ? " " : "");
            exact = exact && !unpaired_backslash && !before_break;
        } else {
            text += value[i];
        }
        unpaired_backslash = value[i] == '\\' && !unpaired_backslash;
    }
    if (unpaired_backslash)
        text.pop_back();
    text += '"';
    return exact && !unpaired_backslash;
}

void begin_face(std::string& text, const BrushFace& face, std::string_view texture) {
    for (const Vec3& point : face.points) {
        text += '(';
        print_numbers(text, {point.x, point.y, point.z});
        text += " ) ";
    }
    text += texture;
}

void end_face(std::string& text, const BrushFace& face) {
    if (const auto& flags = face.flags)
        append(text, ' ', static_cast<std::int32_t>(flags->contents), ' ', static_cast<std::int32_t>(flags->surface),
               ' ', flags->value);
    text += '\n';
}

}  // namespace

void print_header(std::string& text, const Header& header) {
    append(text, "// Game: ", trimmed(on_one_line(header.game)), "\n// Format: ", on_one_line(header.format), '\n');
}

bool print_property(std::string& text, std::string_view key, std::string_view value) {
    const bool key_kept = print_quoted(text, key);
    text += ' ';
    const bool value_kept = print_quoted(text, value);
    text += '\n';
    return key_kept && value_kept;
}

std::string texture_token(std::string_view name) {
    const bool misleads = name.empty() || name == "[" || name.starts_with('(') || name.starts_with(';') ||
                          name == "#" || name.starts_with("//") || name.starts_with("/*");
    if (!misleads && std::ranges::none_of(name, [](char c) { return is_blank(c) || c == '"' || c == '\\'; }))
        return std::string(name);
    std::string token = "\"";
    for (const char c : on_one_line(name))
        append(token, c == '"' || c == '\\' ? "\\" : "", c);
    return token + '"';
}

void print_face(std::string& text, const BrushFace& face, std::string_view texture, const Projection& projection) {
    begin_face(text, face, texture);
    for (const TextureAxis& axis : {projection.u, projection.v}) {
        text += " [";
        print_numbers(text, {axis.direction.x, axis.direction.y, axis.direction.z, axis.offset});
        text += " ]";
    }
    print_numbers(text, {projection.rotation, projection.u.scale, projection.v.scale});
    end_face(text, face);
}

void print_face(std::string& text, const BrushFace& face, std::string_view texture, const StandardMapping& mapping) {
    begin_face(text, face, texture);
    print_numbers(text, {mapping.offset.x, mapping.offset.y, mapping.rotation, mapping.scale.x, mapping.scale.y});
    end_face(text, face);
}

void print_patch(std::string& text, const Patch& patch) {
    const auto [along, across] = patch.subdivisions;
    const bool is_fixed = along + across > 0;
    append(text, "{\npatchDef", is_fixed ? 3 : 2, "\n{\n", texture_token(patch.texture), "\n( ", patch.width, ' ',
           patch.height, is_fixed ? concat(' ', along, ' ', across) : "", " 0 0 0 )\n(\n");
    for (std::size_t i = 0; i < patch.points.size(); ++i) {
        const auto& [position, repeats] = patch.points[i];
        text += i % patch.height == 0 ? "( (" : " (";
        print_numbers(text, {position.x, position.y, position.z, repeats.x, repeats.y});
        text += (i + 1) % patch.height == 0 ? " ) )\n" : " )";
    }
    text += ")\n}\n}\n";
}

}  // namespace levelc::map
