// A large file is cut at lines that look like the start of a brush, and the parts are parsed at once. A wrong guess,
// such as a cut inside a quoted value, makes the part before it fail; the file is then parsed whole.
#include "formats/map/read.hpp"

#include "formats/map/identify.hpp"
#include "formats/map/limits.hpp"
#include "formats/map/material_table.hpp"
#include "formats/map/parser.hpp"

#include <levelc/encoding.hpp>
#include <levelc/parallel.hpp>
#include <levelc/text.hpp>

namespace levelc::map {
namespace {

constexpr std::size_t least_part_bytes = 200'000;  // a smaller one is parsed before a thread has started

/// The start of the next line that has only "{" and is followed by a face; npos if there is none nearby.
std::size_t next_brush_line(std::string_view text, std::size_t from) {
    const std::string_view nearby = text.substr(0, from + least_part_bytes / 2);
    return std::min(nearby.find("\n{\n(", from), nearby.find("\n{\r\n(", from));
}

std::vector<Part> cut_into_parts(std::string_view text, unsigned jobs) {
    const std::size_t count = std::min<std::size_t>(jobs, text.size() / least_part_bytes);
    std::vector<Part> parts;
    std::size_t start = 0;
    for (std::size_t i = 1; i < count; ++i) {
        if (const std::size_t line_end = next_brush_line(text, text.size() / count * i); line_end < text.size()) {
            parts.push_back({text.substr(start, line_end + 1 - start), start > 0, true, count});
            start = line_end + 1;
        }
    }
    parts.push_back({text.substr(start), start > 0, false, count});
    return parts;
}

template <class Item>
void move_to_end(std::vector<Item>& items, std::vector<Item>& more, std::size_t first = 0) {
    items.insert(items.end(), std::move_iterator(more.begin() + first), std::move_iterator(more.end()));
}

/// `lines` come before the part.
void append_part(Document& whole, Document& part, std::uint32_t lines) {
    const auto first_entity = static_cast<Index>(whole.entities.size() - 1);
    for (Material& material : part.materials)
        material.origin.line += lines;
    const std::vector<Index> materials = MaterialTable(whole.materials).indices_of(part.materials);
    for (Entity& entity : part.entities) {
        entity.origin.line += lines;
        for (Property& property : entity.properties)
            property.origin.line += lines;
    }
    for (Brush& brush : part.brushes) {
        brush.entity += first_entity;
        brush.origin.line += lines;
        for (BrushFace& face : brush.faces) {
            face.material = materials[face.material];
            face.origin.line += lines;
        }
    }
    for (Patch& patch : part.patches) {
        patch.entity += first_entity;
        patch.origin.line += lines;
    }
    move_to_end(whole.entities.back().properties, part.entities.front().properties);
    move_to_end(whole.entities, part.entities, 1);
    move_to_end(whole.brushes, part.brushes);
    move_to_end(whole.patches, part.patches);
    whole.has_face_colors |= part.has_face_colors;
}

std::optional<Document> parse_in_parts(std::string_view text, FileId file, unsigned jobs) {
    const std::vector<Part> parts = cut_into_parts(text, jobs);
    if (parts.size() < 2)
        return std::nullopt;
    std::vector<ParsedPart> parsed(parts.size());
    try {
        parallel_for(parts.size(), jobs, 1, [&](std::size_t i) { parsed[i] = parse_part(parts[i], file); });
    } catch (const Error&) {
        return std::nullopt;
    }
    std::uint32_t lines = 0;
    for (std::size_t i = 1; i < parsed.size(); ++i)
        append_part(parsed[0].document, parsed[i].document, lines += parsed[i - 1].line_breaks);
    return std::move(parsed[0].document);
}

}  // namespace

Document read(std::string_view bytes, FileId file, unsigned jobs) {
    if (bytes.size() > limits::file_bytes)
        throw Error({file}, "map-limit", concat("larger than ", limits::file_bytes >> 20U, " MiB, which is the limit"));
    std::string storage;
    const std::string_view text = plain_text(bytes, storage);
    if (const std::string_view reason = why_not_a_map(text, file); !reason.empty())
        throw Error({file, 1, 1}, "not-a-map", std::string(reason));

    std::optional<Document> document = parse_in_parts(text, file, jobs);
    if (!document)
        document = parse_part({text}, file).document;
    document->header = header_of(text);
    return std::move(*document);
}

}  // namespace levelc::map
