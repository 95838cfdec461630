// Writes small levels of boxes in each game's format. It cuts faces and space along every plane of every box, which is
// far worse than any real compiler does.
#pragma once

#include <levelc/bytes.hpp>

#include <map>
#include <set>
#include <span>
#include <tuple>

namespace levelc::test {

enum class Format : std::uint8_t { quake, bsp2, half_life, quake2, quake3 };

/// Quake's numbers, but for the last two.
enum Stuff : std::int8_t { air = -1, rock = -2, water = -3, lava = -5, clip = 1, glass = 2 };

struct Block {
    Box box;
    Stuff stuff = rock;
};

inline constexpr Box hall{{0, 0, 0}, {256, 128, 128}};

struct Design {
    std::vector<Block> blocks{};  // within the hall
    std::optional<Box> door{};    // the model *1
    std::string entities{};       // after the world and the player
    /// Every lightmap's samples. In Quake 3 the second is unused; before it, it belongs to the style 32.
    std::uint8_t light = 64, switched_light = 0;
    bool has_images = true, has_pages = true;
    bool has_curves = false;  // in Quake 3, an arch and a triangle of a model
};

inline void put_size(std::string& bytes, std::size_t size) {
    put<std::uint32_t>(bytes, static_cast<std::uint32_t>(size));
}

class Compiler {
public:
    Compiler(Format format, Design design) : format_(format), design_(std::move(design)) {
        lumps["entities"] =
            "{\n\"classname\" \"worldspawn\"\n\"wad\" \"c:\\games\\set.wad\"\n}\n"
            "{\n\"classname\" \"info_player_start\"\n\"origin\" \"32 32 32\"\n}\n" +
            design_.entities + '\0';
        add_textures();
        add_model(padded(hall, 16), design_.blocks, true);
        if (design_.door)
            add_model(*design_.door, {{*design_.door}}, false);
    }

    std::string bytes() const {
        using namespace std::string_view_literals;
        constexpr std::array starts{"\x1D\0\0\0"sv, "BSP2"sv, "\x1E\0\0\0"sv, "IBSP\x26\0\0\0"sv, "IBSP\x2E\0\0\0"sv};
        std::string file(starts[static_cast<std::size_t>(format_)]), body;
        const std::size_t header_size = file.size() + 8 * order().size();
        for (const std::string_view name : order()) {
            const auto lump = lumps.find(std::string(name));
            put_size(file, header_size + body.size());
            put_size(file, lump != lumps.end() ? lump->second.size() : 0);
            body += lump != lumps.end() ? lump->second : "";
            pad_to_multiple(body, 4);
        }
        return file + body;
    }

    /// Where the lump's place is stored, and that place.
    std::size_t entry_of(std::string_view name) const {
        const std::vector<std::string_view> names = order();
        return (format_ >= Format::quake2 ? 8 : 4) + 8 * (std::ranges::find(names, name) - names.begin());
    }
    std::size_t offset_of(std::string_view name) const {
        const std::string file = bytes();
        return ByteReader(std::string_view(file).substr(entry_of(name)), 0).get<std::uint32_t>();
    }

    std::map<std::string, std::string> lumps;

private:
    std::vector<std::string_view> order() const {
        if (format_ == Format::quake3)
            return split(
                "entities textures planes nodes leaves - - models brushes sides vertices indices - faces light - -");
        if (format_ == Format::quake2)
            return split(
                "entities planes vertices - nodes mappings faces light leaves - leaf_brushes edges face_edges "
                "models brushes sides - - -");
        return split(
            "entities planes textures vertices - nodes mappings faces light clip_nodes leaves - edges "
            "face_edges models");
    }

    template <class Number>
    void add(const std::string& lump, std::initializer_list<double> numbers) {
        for (const double number : numbers)
            put<Number>(lumps[lump], static_cast<Number>(number));
    }
    void add_shorts(const std::string& lump, std::initializer_list<double> numbers) {
        format_ == Format::bsp2 ? add<std::int32_t>(lump, numbers) : add<std::int16_t>(lump, numbers);
    }
    void add_point(const std::string& lump, const Vec3& point) { add<float>(lump, {point.x, point.y, point.z}); }
    void add_text(const std::string& lump, std::string text, std::size_t size) {
        text.resize(size);
        lumps[lump] += text;
    }
    double next(const std::string& kind) { return counts_[kind]++; }

    double add_plane(std::size_t axis, double place, double sign = 1) {
        Vec3 normal;
        normal[axis] = sign;
        add_point("planes", normal);
        add<float>("planes", {place * sign});
        add_text("planes", "", format_ == Format::quake3 ? 0 : 4);
        return next("planes");
    }

    /// Texture 0 is a wall's and 1 is water's. Mapping 3 * texture + axis runs along the two other axes.
    void add_textures() {
        if (format_ == Format::quake3) {
            for (const auto& [name, surface, contents] :
                 {std::tuple("stone", 0, 1), {"pond", 0, 0x20000020}, {"barrier", 0x80, 0x10000}}) {
                add_text("textures", concat("textures/set/", name), 64);
                add<std::int32_t>("textures", {1.0 * surface, 1.0 * contents});
            }
            lumps["light"].assign(design_.has_pages ? 3 * 128 * 128 : 0, static_cast<char>(design_.light));
            return;
        }
        const std::size_t size = 40 + (design_.has_images ? 85 + (format_ == Format::half_life ? 2 + 6 : 0) : 0);
        add<std::int32_t>("textures", {2, 12, 12.0 + static_cast<double>(size)});
        for (const int texture : {0, 1}) {
            add_text("textures", texture == 0 ? "stone" : "*pond", 16);
            const double stored = design_.has_images ? 1 : 0;
            add<std::int32_t>("textures", {8, 8, 40 * stored, 104 * stored, 120 * stored, 124 * stored});
            add_text("textures", std::string(85, 1) + std::string("\2\0abcdef", 8), size - 40);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                for (const std::size_t along : {(axis + 1) % 3, (axis + 2) % 3})
                    add<float>("mappings", {1.0 * (along == 0), 1.0 * (along == 1), 1.0 * (along == 2), 0});
                add<std::int32_t>("mappings", {format_ == Format::quake2 ? 0.0 : texture, 0});
                add_text("mappings", texture == 0 ? "set/stone" : "set/pond", format_ == Format::quake2 ? 36 : 0);
            }
        }
    }

    /// Space as the renderer sees it, or with a `player` as the clip hull of that box does.
    struct Space {
        std::vector<Block> blocks;
        bool is_world;
        std::optional<Box> player{};

        Box grown(const Box& box) const { return player ? Box{box.min - player->max, box.max - player->min} : box; }
        Box open() const { return player ? Box{hall.min - player->min, hall.max - player->max} : hall; }

        Stuff at(const Vec3& point) const {
            for (const auto& [box, stuff] : blocks)
                if (contains(grown(box), point) && (player ? stuff > water : stuff != clip))
                    return stuff == clip ? rock : stuff;
            return is_world && !contains(open(), point) ? rock : air;
        }

        std::vector<double> cuts(std::size_t axis) const {
            std::set<double> places{-1024, 1024};
            if (is_world)
                places.insert({open().min[axis], open().max[axis], 64});
            for (const Block& block : blocks)
                places.insert({grown(block.box).min[axis], grown(block.box).max[axis]});
            return {places.begin(), places.end()};
        }
    };

    /// Returns the link to it. A node's children are written before it.
    double add_tree(const Space& space, const Box& cell) {
        const std::string lump = space.player ? "clip_nodes" : "nodes";
        for (std::size_t axis = 0; axis < 3; ++axis) {
            for (const double place : space.cuts(axis)) {
                if (place <= cell.min[axis] || place >= cell.max[axis])
                    continue;
                Box front = cell, back = cell;
                front.min[axis] = back.max[axis] = place;
                const std::array links{add_tree(space, front), add_tree(space, back)};
                add<std::int32_t>(lump, {add_plane(axis, place)});
                add_shorts(lump, {links[0], links[1]});
                add_text(lump, "", space.player ? 0 : format_ == Format::bsp2 ? 32 : 16);
                return next(lump);
            }
        }
        const Stuff stuff = space.at(centre(cell)) == glass ? rock : space.at(centre(cell));
        if (space.player)
            return stuff;
        add<std::int32_t>("leaves", {static_cast<double>(stuff)});
        add_text("leaves", "", format_ == Format::bsp2 ? 40 : 24);
        return -1 - next("leaves");
    }

    void add_vertex(const Vec3& position, const Vec2& repeats, const Vec3& normal) {
        add_point("vertices", position);
        add<float>("vertices", {repeats.x, repeats.y, 0.5, 0.5});
        add_point("vertices", normal);
        add<std::uint8_t>("vertices", {16, position.z < 1 ? 32.0 : 48.0, 64, 255});
        next("vertices");
    }

    /// Of the last vertices.
    void add_surface(double texture, double kind, double vertices, std::initializer_list<double> indices,
                     const Vec3& normal) {
        const auto index_count = static_cast<double>(indices.size()), side = kind == 2 ? 3.0 : 0.0;
        add<std::int32_t>("faces", {texture, -1, kind, counts_["vertices"] - vertices, vertices, counts_["indices"],
                                    index_count, kind == 3 ? -3.0 : 0.0});
        add_text("faces", "", 52);
        add_point("faces", normal);
        add<std::int32_t>("faces", {side, side});
        add<std::int32_t>("indices", indices);
        counts_["indices"] += index_count;
        next("faces");
    }

    void add_face(const Box& flat, std::size_t axis, bool faces_up, double texture) {
        const std::size_t u = (axis + 1) % 3, v = (axis + 2) % 3;
        std::array<Vec3, 4> corners{flat.min, flat.min, flat.max, flat.min};  // clockwise
        corners[faces_up ? 1 : 3][v] = flat.max[v];
        corners[faces_up ? 3 : 1][u] = flat.max[u];
        if (format_ == Format::quake3) {
            Vec3 normal;
            normal[axis] = faces_up ? 1 : -1;
            for (const Vec3& corner : corners)
                add_vertex(corner, {corner[u] / 64, corner[v] / 64}, normal);
            return add_surface(texture, 1, 4, {0, 1, 2, 0, 2, 3}, normal);
        }
        add_shorts("faces", {add_plane(axis, flat.min[axis]), faces_up ? 0.0 : 1.0});
        add<std::int32_t>("faces", {counts_["vertices"]});
        add_shorts("faces", {4, 3 * texture + static_cast<double>(axis)});
        add<std::uint8_t>("faces", {0, design_.switched_light > 0 ? 32.0 : 255.0, 255, 255});
        add<std::int32_t>("faces", {static_cast<double>(lumps["light"].size())});
        const auto samples = [&](std::size_t k) {
            return std::ceil(flat.max[k] / 16) - std::floor(flat.min[k] / 16) + 1;
        };
        const auto size = static_cast<std::size_t>(samples(u) * samples(v)) * (format_ < Format::half_life ? 1 : 3);
        lumps["light"].append(size, static_cast<char>(design_.light));
        lumps["light"].append(design_.switched_light > 0 ? size : 0, static_cast<char>(design_.switched_light));
        for (const Vec3& corner : corners) {
            add_point("vertices", corner);
            add_shorts("edges", {counts_["vertices"], counts_["vertices"]});  // only its start is read
            add<std::int32_t>("face_edges", {next("vertices")});
        }
        next("faces");
    }

    void add_faces(const Space& space) {
        const std::array cuts{space.cuts(0), space.cuts(1), space.cuts(2)};
        for (std::size_t axis = 0; axis < 3; ++axis) {
            const std::size_t u = (axis + 1) % 3, v = (axis + 2) % 3, columns = cuts[u].size() - 1;
            for (const double place : std::span(cuts[axis]).subspan(1, cuts[axis].size() - 2)) {
                for (std::size_t i = 0; i < columns * (cuts[v].size() - 1); ++i) {
                    Box flat;
                    Vec3 step;
                    step[axis] = 0.25;
                    flat.min[axis] = flat.max[axis] = place;
                    std::tie(flat.min[u], flat.max[u]) = std::pair(cuts[u][i % columns], cuts[u][i % columns + 1]);
                    std::tie(flat.min[v], flat.max[v]) = std::pair(cuts[v][i / columns], cuts[v][i / columns + 1]);
                    for (const bool faces_up : {false, true}) {
                        const Stuff before = space.at(centre(flat) + step * (faces_up ? 1 : -1));
                        const Stuff behind = space.at(centre(flat) - step * (faces_up ? 1 : -1));
                        if (before != rock && behind != before && behind != glass &&
                            (before != glass || behind == rock))
                            add_face(flat, axis, faces_up, behind == rock ? 0 : 1);
                    }
                }
            }
        }
    }

    /// With a bevel along one edge, as real ones have.
    void add_brush(const Block& block) {
        const double texture = block.stuff == rock ? 0 : block.stuff == clip ? 2 : 1;
        const double contents = block.stuff == rock ? 1 : block.stuff == clip ? 0x10000 : 32;
        add<std::int32_t>("brushes", {7 * next("brushes"), 7, format_ == Format::quake3 ? texture : contents});
        const auto add_side = [&](double plane, double axis) {
            if (format_ == Format::quake3)
                add<std::int32_t>("sides", {plane, texture});
            else
                add<std::int16_t>("sides", {plane, block.stuff == clip ? -1 : 3 * texture + axis});
        };
        for (std::size_t axis = 0; axis < 3; ++axis) {
            add_side(add_plane(axis, block.box.min[axis], -1), static_cast<double>(axis));
            add_side(add_plane(axis, block.box.max[axis]), static_cast<double>(axis));
        }
        const double part = std::sqrt(0.5);
        add<float>("planes", {part, part, 0, part * (block.box.max.x + block.box.max.y) - 1e-3});
        add_text("planes", "", format_ == Format::quake3 ? 0 : 4);
        add_side(next("planes"), 0);
        add<std::int16_t>("leaf_brushes", {counts_["brushes"] - 1});
    }

    void add_brushes(std::vector<Block> blocks, bool is_world) {
        for (std::size_t side = 0; side < 6 && is_world; ++side) {
            Box wall = padded(hall, 16);
            (side < 3 ? wall.max : wall.min)[side % 3] = (side < 3 ? hall.min : hall.max)[side % 3];
            blocks.push_back({wall});
        }
        for (const Block& block : blocks)
            add_brush(block);
    }

    /// The arch spans the hall from x = 128 to 192, and its top, at z = 32, faces up.
    void add_curves() {
        for (const double y : {0, 64, 128})
            for (const Vec2 point : {Vec2{128, 0}, Vec2{160, 64}, Vec2{192, 0}})
                add_vertex({point.x, y, point.y}, {}, {0, 0, 1});
        add_surface(0, 2, 9, {}, {});
        for (const Vec3 corner : {Vec3{8, 8, 100}, Vec3{8, 24, 100}, Vec3{24, 8, 100}})
            add_vertex(corner, {}, {0, 0, 1});
        add_surface(0, 3, 3, {0, 1, 2}, {});
    }

    void add_model(const Box& bounds, const std::vector<Block>& blocks, bool is_world) {
        const double first_face = counts_["faces"], first_brush = counts_["brushes"];
        add_faces({blocks, is_world});
        if (is_world && design_.has_curves)
            add_curves();
        const double faces = counts_["faces"] - first_face;
        add_point("models", bounds.min);
        add_point("models", bounds.max);
        if (format_ >= Format::quake2)
            add_brushes(blocks, is_world);
        const double brushes = counts_["brushes"] - first_brush;
        if (format_ == Format::quake3)
            return add<std::int32_t>("models", {first_face, faces, first_brush, brushes});
        add_point("models", {});
        if (format_ == Format::quake2) {
            add_text("leaves", "", 24);
            add<std::int16_t>("leaves", {first_brush, brushes});
            const double leaf = -1 - next("leaves");
            add<std::int32_t>("nodes", {add_plane(0, 0), leaf, leaf, 0, 0, 0, 0});
            return add<std::int32_t>("models", {next("nodes"), first_face, faces});
        }
        const Box all = padded({Vec3{}, Vec3{}}, 1024);
        const Box player =
            format_ == Format::half_life ? Box{{-16, -16, -18}, {16, 16, 18}} : Box{{-16, -16, -24}, {16, 16, 32}};
        const double root = add_tree({blocks, is_world}, all), hull = add_tree({blocks, is_world, player}, all);
        add<std::int32_t>("models", {root, hull, hull, hull, 0, first_face, faces});
    }

    Format format_;
    Design design_;
    std::map<std::string, double> counts_;
};

}  // namespace levelc::test
