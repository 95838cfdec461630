#include "formats/lun/lun.hpp"

#include <levelc/bytes.hpp>

namespace levelc::lun {
namespace {

Offsets offsets_for(std::uint64_t textures, std::uint64_t vertices, std::uint64_t faces, std::uint64_t entities) {
    Offsets at{.textures = header_size};
    at.vertices = at.textures + textures * name_size;
    at.faces = at.vertices + vertices * vertex_size;
    at.entities = at.faces + faces * face_size;
    at.end = at.entities + entities * entity_size;
    return at;
}

/// Writes into bytes that are already zero.
struct Cursor {
    char* at;

    template <std::integral Integer>
    void put(Integer value) {
        for (std::size_t i = 0; i < sizeof value; ++i)
            at[i] = static_cast<char>(value >> (8 * i));
        at += sizeof value;
    }
    template <class Integer, std::size_t Count>
    void put(const std::array<Integer, Count>& values) {
        for (const Integer value : values)
            put(value);
    }
    void put(std::string_view text, std::size_t size) {
        text.copy(at, size);
        at += size;
    }
};

template <class Integer, std::size_t Count>
void get_each(ByteReader& reader, std::array<Integer, Count>& values) {
    for (Integer& value : values)
        value = reader.get<Integer>();
}

[[noreturn]] void refuse(SourcePos position, const std::string& message) { throw Error(position, "bad-lun", message); }

/// Returns a level whose sections have their sizes.
Level decode_header(ByteReader& reader, FileId file) {
    const std::size_t file_size = reader.remaining();
    if (file_size < magic.size() || reader.take(magic.size()) != magic)
        refuse(at_offset(file, 0), "this is not a .lun: it does not start with \"LUNN\"");
    if (const auto found = reader.get<std::uint32_t>(); found != version)
        refuse(at_offset(file, 4), concat("this is .lun version ", found, ", and only version 1 exists"));
    std::array<std::uint32_t, 4> counts{};
    get_each(reader, counts);
    const Offsets at = offsets_for(counts[0], counts[1], counts[2], counts[3]);
    for (const std::uint64_t due : {at.textures, at.vertices, at.faces, at.entities}) {
        const SourcePos position = reader.position();
        if (const auto offset = reader.get<std::uint32_t>(); offset != due)
            refuse(position, concat("a section starts at ", offset, ", but the counts put it at ", due));
    }
    if (at.end != file_size)
        refuse(at_offset(file, std::min<std::uint64_t>(at.end, file_size)),
               concat("the header describes ", at.end, " bytes, but the file has ", file_size));
    Level level;
    level.textures.resize(counts[0]);
    level.vertices.resize(counts[1]);
    level.faces.resize(counts[2]);
    level.entities.resize(counts[3]);
    return level;
}

Face decode_face(ByteReader& reader, const Level& level) {
    const SourcePos position = reader.position();
    Face face;
    get_each(reader, face.vertices);
    get_each(reader, face.u);
    get_each(reader, face.v);
    face.texture = reader.get<std::uint16_t>();
    if (const auto highest = std::ranges::max(face.vertices); highest >= level.vertices.size())
        refuse(position, concat("a face uses vertex ", highest, ", but there are ", level.vertices.size()));
    if (face.texture >= level.textures.size())
        refuse(position, concat("a face uses texture ", face.texture, ", but there are ", level.textures.size()));
    return face;
}

}  // namespace

Offsets offsets_of(const Level& level) {
    return offsets_for(level.textures.size(), level.vertices.size(), level.faces.size(), level.entities.size());
}

std::string encode(const Level& level) {
    const Offsets at = offsets_of(level);
    std::string bytes(at.end, '\0');
    Cursor out{bytes.data()};
    out.put(magic, magic.size());
    out.put(version);
    for (const std::size_t count :
         {level.textures.size(), level.vertices.size(), level.faces.size(), level.entities.size()})
        out.put(static_cast<std::uint32_t>(count));
    for (const std::uint64_t offset : {at.textures, at.vertices, at.faces, at.entities})
        out.put(static_cast<std::uint32_t>(offset));
    for (const std::string& name : level.textures)
        out.put(name, name_size);
    for (const Position& vertex : level.vertices)
        out.put(vertex);
    for (const Face& face : level.faces) {
        out.put(face.vertices);
        out.put(face.u);
        out.put(face.v);
        out.put(face.texture);
    }
    for (const Entity& entity : level.entities) {
        out.put(entity.type);
        out.put(std::uint8_t{0});
        out.put(entity.angle);
        out.put(entity.position);
        out.put(entity.params);
    }
    return bytes;
}

Level decode(std::string_view bytes, FileId file) {
    ByteReader reader(bytes, file);
    Level level = decode_header(reader, file);
    for (std::string& name : level.textures) {
        const SourcePos position = reader.position();
        const std::string_view field = reader.take(name_size);
        name = field.substr(0, field.find('\0'));
        if (name.size() == name_size)
            refuse(position, "a texture name has no terminating zero");
    }
    for (Position& vertex : level.vertices)
        get_each(reader, vertex);
    for (Face& face : level.faces)
        face = decode_face(reader, level);
    for (Entity& entity : level.entities) {
        entity.type = reader.get<std::uint8_t>();
        reader.take(1);
        entity.angle = reader.get<std::int16_t>();
        get_each(reader, entity.position);
        get_each(reader, entity.params);
    }
    return level;
}

}  // namespace levelc::lun
