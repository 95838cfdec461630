#include "formats/bsp/lumps.hpp"

namespace levelc::bsp {

double Fields::lenient_number() {
    constexpr double largest = 1e7;
    const double number = get<float>();
    return std::abs(number) <= largest ? number : 0;
}

Vec3 Fields::lenient_vector() { return {lenient_number(), lenient_number(), lenient_number()}; }

Vec3 Fields::point() {
    const SourcePos origin = position();
    const Vec3 point{get<float>(), get<float>(), get<float>()};
    if (!is_finite(point) || !contains(padded({Vec3{}, Vec3{}}, limits::coordinate), point))
        throw Error(origin, "bad-vertex",
                    concat("this point is not three numbers within ", limits::coordinate, " units of the origin"));
    return point;
}

std::string Fields::name(std::size_t size) {
    const std::string_view padded_name = take(size);
    return std::string(padded_name.substr(0, padded_name.find('\0')));
}

Index Fields::checked_index(std::int64_t index, std::size_t count, std::string_view what, SourcePos origin) {
    if (index < 0 || static_cast<std::size_t>(index) >= count)
        throw Error(origin, "bad-index", concat("this names ", what, ' ', index, ", and the level has ", count));
    return static_cast<Index>(index);
}

Range Fields::checked_range(Range range, std::size_t count, std::string_view what, SourcePos origin) {
    if (range.count == 0)
        return {};
    checked_index(std::int64_t{range.first} + range.count - 1, count, what, origin);
    return range;
}

Fields Lump::fields(std::size_t from) const {
    Fields reader(file_bytes.substr(0, offset + size), file);
    reader.seek(offset + from);
    return reader;
}

std::size_t Lump::count(std::size_t record_size, std::string_view what, std::size_t limit) const {
    if (size % record_size != 0)
        throw Error(entry, "bad-lump",
                    concat("the lump of ", what, " has ", size, " bytes, which is no multiple of ", record_size,
                           "; the file is damaged, or of another game"));
    require_within(size / record_size, limit, what, entry);
    return size / record_size;
}

Lump take_lump(Fields& directory, std::string_view bytes) {
    const SourcePos entry = directory.position();
    const std::uint64_t offset = directory.get<std::uint32_t>(), size = directory.get<std::uint32_t>();
    if (size > 0 && offset + size > bytes.size())
        throw Error(entry, "truncated",
                    concat("a lump of ", size, " bytes at offset ", offset, " does not fit into the file's ",
                           bytes.size(), "; the file is cut short or damaged"));
    return {bytes, entry.file, size > 0 ? offset : 0, size, entry};
}

void require_within(std::size_t count, std::size_t limit, std::string_view what, SourcePos origin) {
    if (count > limit)
        throw Error(origin, "bsp-limit", concat("the level passes the limit of ", limit, ' ', what));
}

std::vector<Plane> read_planes(const Lump& lump, std::size_t record_size) {
    return read_records(lump, record_size, "planes", [](Fields& fields) {
        const Vec3 normal = fields.lenient_vector();
        const double distance = fields.get<float>(), size = length(normal);
        const bool is_plane = std::abs(size - 1) < 0.01 && std::abs(distance) <= 2 * limits::coordinate;
        return is_plane ? Plane{normal / size, distance / size} : Plane{};
    });
}

void check_tree(std::span<const Node> nodes) {
    constexpr Index unvisited = 0, on_path = none;
    std::vector<Index> heights(nodes.size(), unvisited);
    const auto height_of = [&](Link link) { return link < 0 ? 0 : heights[link]; };
    const auto is_unvisited = [&](Link link) { return link >= 0 && heights[link] == unvisited; };
    std::vector<Link> path;
    for (Link root = 0; root < std::ssize(nodes); ++root) {
        if (is_unvisited(root))
            path.push_back(root);
        while (!path.empty()) {
            const Node& node = nodes[path.back()];
            heights[path.back()] = on_path;
            if (height_of(node.front) == on_path || height_of(node.back) == on_path)
                throw Error(node.origin, "tree-cycle", "this node is its own ancestor, so the tree has a cycle");
            if (is_unvisited(node.front) || is_unvisited(node.back)) {
                path.push_back(is_unvisited(node.front) ? node.front : node.back);
                continue;
            }
            heights[path.back()] = 1 + std::max(height_of(node.front), height_of(node.back));
            require_within(heights[path.back()], limits::tree_depth, "levels in a tree", node.origin);
            path.pop_back();
        }
    }
}

std::vector<Node> read_leafy_nodes(const Lump& lump, std::size_t record_size, std::span<const Plane> planes,
                                   std::size_t leaf_count) {
    return read_nodes(lump, record_size, planes, [&](Fields& fields, std::size_t count) {
        const SourcePos origin = fields.position();
        const Link link = fields.get<Link>();
        Fields::checked_index(link < 0 ? -1 - link : link, link < 0 ? leaf_count : count, link < 0 ? "leaf" : "node",
                              origin);
        return link;
    });
}

}  // namespace levelc::bsp
