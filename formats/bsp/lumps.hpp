// A .bsp is a directory of lumps, most of which are arrays of records. This is what the games' readers share.
#pragma once

#include "formats/bsp/bsp.hpp"
#include "formats/bsp/limits.hpp"

#include <levelc/bytes.hpp>

namespace levelc::bsp {

/// Reads the fields of one record. Its errors name the offset of the field.
class Fields : public ByteReader {
public:
    using ByteReader::ByteReader;

    /// An index among `count` records that are called `what`.
    template <class Number = std::uint32_t>
    Index index(std::size_t count, std::string_view what) {
        const SourcePos origin = position();
        return checked_index(get<Number>(), count, what, origin);
    }

    /// An index, and then a count.
    template <class First = std::uint32_t, class Count = First>
    Range range(std::size_t count, std::string_view what) {
        const SourcePos origin = position();
        const Index first = get<First>();
        return checked_range({first, get<Count>()}, count, what, origin);
    }

    /// Compilers leave junk in texture coordinates and normals that no engine reads, so that counts as 0.
    double lenient_number();
    Vec3 lenient_vector();
    Vec3 point();
    /// Text that is padded with zeros to `size` bytes.
    std::string name(std::size_t size);

    static Index checked_index(std::int64_t index, std::size_t count, std::string_view what, SourcePos origin);
    static Range checked_range(Range range, std::size_t count, std::string_view what, SourcePos origin);
};

struct Lump {
    std::string_view file_bytes{};
    FileId file = 0;
    std::size_t offset = 0, size = 0;
    SourcePos entry{};  // in the directory

    std::string_view bytes() const { return file_bytes.substr(offset, size); }
    Fields fields(std::size_t from = 0) const;
    /// Throws if the lump does not hold whole records, or too many.
    std::size_t count(std::size_t record_size, std::string_view what, std::size_t limit = limits::records) const;
};

/// The lump whose offset and size come next.
Lump take_lump(Fields& directory, std::string_view bytes);

/// Throws if `count` of what is called `what` is more than `limit`.
void require_within(std::size_t count, std::size_t limit, std::string_view what, SourcePos origin);

/// Calls `read_one(Fields&)` for each record.
template <class ReadOne>
auto read_records(const Lump& lump, std::size_t record_size, std::string_view what, const ReadOne& read_one,
                  std::size_t limit = limits::records) {
    const std::size_t count = lump.count(record_size, what, limit);
    std::vector<std::invoke_result_t<ReadOne, Fields&>> records;
    records.reserve(count);
    Fields fields = lump.fields();
    for (std::size_t i = 0; i < count; ++i) {
        fields.seek(lump.offset + i * record_size);
        records.push_back(read_one(fields));
    }
    return records;
}

/// A plane that is no plane gets a zero normal, and is an error only where `take_plane` finds it in use.
std::vector<Plane> read_planes(const Lump& lump, std::size_t record_size);

template <class Number = std::uint32_t>
Plane take_plane(Fields& fields, std::span<const Plane> planes) {
    const SourcePos origin = fields.position();
    const Plane& plane = planes[fields.index<Number>(planes.size(), "plane")];
    if (plane.normal == Vec3{})
        throw Error(origin, "bad-plane",
                    "this names a plane that is not a unit normal and a distance within the world");
    return plane;
}

/// Throws if the nodes have a cycle, or lie too deep. Their links must be in range. Subtrees may be shared.
void check_tree(std::span<const Node> nodes);

/// Each node starts with its plane and its two children. `take_link(fields, node_count)` reads and checks a child.
template <class TakeLink>
std::vector<Node> read_nodes(const Lump& lump, std::size_t record_size, std::span<const Plane> planes,
                             const TakeLink& take_link) {
    const std::size_t count = lump.count(record_size, "nodes");
    std::vector<Node> nodes = read_records(lump, record_size, "nodes", [&](Fields& fields) {
        const SourcePos origin = fields.position();
        return Node{take_plane(fields, planes), take_link(fields, count), take_link(fields, count), origin};
    });
    check_tree(nodes);
    return nodes;
}

/// The nodes of Quake 2 and 3, whose leaves stay as they are numbered: -1 is the first.
std::vector<Node> read_leafy_nodes(const Lump& lump, std::size_t record_size, std::span<const Plane> planes,
                                   std::size_t leaf_count);

}  // namespace levelc::bsp
