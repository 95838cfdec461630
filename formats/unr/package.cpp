#include "formats/unr/package.hpp"

#include <levelc/contract.hpp>
#include <levelc/encoding.hpp>

#include <utility>

namespace levelc::unr {
namespace {

constexpr std::string_view magic = "\xC1\x83\x2A\x9E";
constexpr std::uint16_t first_version = 61, first_with_counted_text = 64, first_of_unreal_2 = 100;

struct Table {
    std::size_t count = 0, offset = 0;
};

Table read_table(Stream& stream, std::size_t bytes_each) {
    const SourcePos where = stream.position();
    const auto count = stream.get<std::uint32_t>(), offset = stream.get<std::uint32_t>();
    const std::size_t size = stream.package().bytes.size();
    if (offset > size || count > (size - offset) / bytes_each)
        throw Error(where, "bad-offset",
                    concat("a table of ", count, " entries at offset ", offset, " does not fit the file's ", size,
                           " bytes; is the file cut short?"));
    Stream table(stream.package());
    table.seek(offset);
    return {table.checked_count(count, bytes_each), offset};
}

Ref checked_ref(const Package& package, std::int64_t ref, SourcePos where) {
    if (ref != 0)
        Stream::checked_index(std::abs(ref) - 1, (ref < 0 ? package.imports : package.exports).size(),
                              ref < 0 ? "import" : "export", where);
    return static_cast<Ref>(ref);
}

Ref read_outer(Stream& stream) {
    const SourcePos where = stream.position();
    return checked_ref(stream.package(), stream.get<std::int32_t>(), where);
}

std::string_view read_name_entry(Stream& stream) {
    const SourcePos where = stream.position();
    const std::string_view name = stream.package().version < first_with_counted_text
                                      ? stream.text_to_nul()
                                      : stream.take(stream.checked_count(stream.compact(), 1));
    if (name.size() > max_name_bytes)
        throw Error(where, "limit", concat("a name is longer than the limit of ", max_name_bytes, " bytes"));
    stream.take(4);  // flags
    return name.substr(0, name.find('\0'));
}

Object read_import(Stream& stream) {
    stream.name();  // the class's package
    Object object{.class_name = stream.name()};
    object.outer = read_outer(stream);
    object.name = stream.name();
    return object;
}

/// Everything but the class, which may be an export that is yet to come.
Object read_export(Stream& stream) {
    stream.ref();  // the base class
    Object object{.outer = read_outer(stream)};
    object.name = stream.name();
    object.flags = stream.get<std::uint32_t>();
    const SourcePos where = stream.position();
    const std::int64_t size = stream.compact(), offset = size > 0 ? stream.compact() : 0;
    if (size < 0 || offset < 0 || size + offset > std::ssize(stream.package().bytes))
        throw Error(
            where, "bad-offset",
            concat("the ", size, " bytes of ", excerpt(object.name), " at offset ", offset, " lie outside the file"));
    object.offset = static_cast<std::uint32_t>(offset);
    object.size = static_cast<std::uint32_t>(size);
    return object;
}

}  // namespace

bool recognizes(std::string_view bytes) { return bytes.starts_with(magic); }

Package read_package(std::string_view bytes, FileId file) {
    if (!recognizes(bytes))
        throw Error(at_offset(file, 0), "not-a-package",
                    bytes.empty() ? "the file is empty" : "the file does not begin as an Unreal package does");
    if (bytes.size() > max_file_bytes)
        throw Error({.file = file}, "limit", concat("the file is larger than the limit of ", max_file_bytes, " bytes"));
    Package package{.bytes = bytes, .file = file};
    Stream stream(package);
    stream.take(magic.size());
    package.version = stream.get<std::uint16_t>();
    if (package.version < first_version || package.version >= first_of_unreal_2)
        throw Error(at_offset(file, magic.size()), "package-version",
                    concat("package version ", package.version, " is not Unreal 1's (", first_version, " to ",
                           first_of_unreal_2 - 1, "); export the level from its editor as .t3d"));
    stream.take(6);  // licensee, flags
    const Table names = read_table(stream, 5), exports = read_table(stream, 12), imports = read_table(stream, 7);
    package.names.resize(names.count);
    package.imports.resize(imports.count);
    package.exports.resize(exports.count);

    stream.seek(names.offset);
    for (std::string_view& name : package.names)
        name = read_name_entry(stream);
    stream.seek(imports.offset);
    for (Object& object : package.imports)
        object = read_import(stream);
    stream.seek(exports.offset);
    std::vector<Ref> classes;
    for (Object& object : package.exports) {
        classes.push_back(stream.ref());
        object = read_export(stream);
    }
    for (std::size_t i = 0; i < classes.size(); ++i)
        package.exports[i].class_name = classes[i] != 0 ? object_at(package, classes[i]).name : "Class";
    return package;
}

const Object& object_at(const Package& package, Ref ref) {
    LEVELC_ASSERT(ref != 0 && ref >= -std::ssize(package.imports) && ref <= std::ssize(package.exports));
    return ref < 0 ? package.imports[-ref - 1] : package.exports[ref - 1];
}

const Object* find_level(const Package& package) {
    const auto found = std::ranges::find_if(
        package.exports, [](const Object& object) { return equal_ignoring_case(object.class_name, "Level"); });
    return found != package.exports.end() ? &*found : nullptr;
}

ObjectPath path_of(const Package& package, Ref ref) {
    constexpr std::size_t deepest_group = 16;  // also ends a cycle
    std::vector<std::string_view> outers;      // the nearest first
    for (Ref outer = object_at(package, ref).outer; outer != 0 && outers.size() < deepest_group;
         outer = object_at(package, outer).outer)
        outers.push_back(object_at(package, outer).name);

    ObjectPath path{.name = object_at(package, ref).name};
    if (ref < 0 && !outers.empty()) {
        path.package = outers.back();
        outers.pop_back();
    }
    if (!outers.empty())
        path.group = outers.front();
    return path;
}

const Object* export_of_class(const Package& package, Ref ref, std::string_view class_name, SourcePos where) {
    if (ref <= 0)
        return nullptr;
    const Object& object = object_at(package, ref);
    if (!equal_ignoring_case(object.class_name, class_name))
        throw Error(
            where, "bad-reference",
            concat("expected a ", class_name, ", but ", excerpt(object.name), " is a ", excerpt(object.class_name)));
    return &object;
}

Stream::Stream(const Package& package) : ByteReader(package.bytes, package.file), package_(package) {}

Stream::Stream(const Package& package, const Object& object)
    : ByteReader(package.bytes.substr(0, object.offset + object.size), package.file), package_(package) {
    seek(object.offset);
}

std::int32_t Stream::compact() {
    const SourcePos where = position();
    const auto first = get<std::uint8_t>();
    std::uint64_t magnitude = first & 0x3FU;
    bool more = (first & 0x40U) != 0;
    for (unsigned shift = 6; more && shift <= 27; shift += 7) {
        const auto next = get<std::uint8_t>();
        magnitude |= std::uint64_t{next & 0x7FU} << shift;
        more = (next & 0x80U) != 0;
    }
    const std::int64_t value = static_cast<std::int64_t>(magnitude) * ((first & 0x80U) != 0 ? -1 : 1);
    if (more || !std::in_range<std::int32_t>(value))
        throw Error(where, "bad-number", "a compact number does not fit 32 bits");
    return static_cast<std::int32_t>(value);
}

std::size_t Stream::checked_count(std::int64_t count, std::size_t bytes_each) const {
    if (count < 0 || static_cast<std::size_t>(count) > remaining() / bytes_each)
        throw Error(position(), "bad-count",
                    concat("a count of ", count, " does not fit the ", remaining(), " bytes that are left"));
    if (static_cast<std::size_t>(count) > max_records)
        throw Error(position(), "limit", concat("a count of ", count, " is above the limit of ", max_records));
    return static_cast<std::size_t>(count);
}

Index Stream::checked_index(std::int64_t index, std::size_t size, std::string_view what, SourcePos where) {
    if (index < 0 || static_cast<std::size_t>(index) >= size)
        throw Error(where, "bad-index", concat("there is no ", what, ' ', index, " among the file's ", size));
    return static_cast<Index>(index);
}

Index Stream::index(std::size_t size, std::string_view what) {
    const SourcePos where = position();
    return checked_index(compact(), size, what, where);
}

std::string_view Stream::name() { return package_.names[index(package_.names.size(), "name")]; }

Ref Stream::ref() {
    const SourcePos where = position();
    return checked_ref(package_, compact(), where);
}

const Object* Stream::export_of_class(std::string_view class_name) {
    const SourcePos where = position();
    return unr::export_of_class(package_, ref(), class_name, where);
}

Vec3 Stream::vector() { return {get<float>(), get<float>(), get<float>()}; }

std::string_view Stream::text_to_nul() {
    const std::size_t start = offset();
    while (get<char>() != 0) {
    }
    return package_.bytes.substr(start, offset() - 1 - start);
}

std::string Stream::text() {
    if (package_.version < first_with_counted_text)
        return std::string(text_to_nul());
    const std::int64_t length = compact();  // negative for UTF-16
    const std::string text = length >= 0 ? std::string(take(checked_count(length, 1)))
                                         : utf16_to_utf8(take(2 * checked_count(-length, 2)), std::endian::little);
    return text.substr(0, text.find('\0'));
}

}  // namespace levelc::unr
