#include "plugins/ds/lun/write.hpp"

#include "plugins/ds/compiler/lone_textures.hpp"

#include <levelc/entity.hpp>
#include <levelc/parallel.hpp>

#include <bit>

namespace levelc::lun {
namespace {

constexpr std::size_t most_indices = 65536;

/// Rounds to nearest, halves away from zero. Nothing if the result does not fit.
template <class Integer>
std::optional<Integer> to_fixed(double value, double one) {
    const double steps = value * one + std::copysign(0.5, value);
    using Limits = std::numeric_limits<Integer>;
    if (!(steps > Limits::min() - 1.0 && steps < Limits::max() + 1.0))
        return std::nullopt;
    return static_cast<Integer>(steps);
}

[[noreturn]] void refuse_position(const Vec3& point, SourcePos origin) {
    throw Error(origin, "position-range",
                concat("the point (", to_text(point),
                       ") is beyond the 32768 units that a .lun reaches; move it nearer the origin, or lower "
                       "transform.scale"));
}

[[noreturn]] void refuse_texel(double texel, SourcePos origin) {
    throw Error(
        origin, "texel-range",
        concat("texel ", texel,
               " is beyond the 2048 that a .lun reaches; keep mesh.texel_span and the image's size at 4096 or less"));
}

inline Position fixed_position(const Vec3& point, const SourcePos& origin) {
    const auto x = to_fixed<std::int32_t>(point.x, position_one), y = to_fixed<std::int32_t>(point.y, position_one),
               z = to_fixed<std::int32_t>(point.z, position_one);
    if (!x || !y || !z)
        refuse_position(point, origin);
    return {*x, *y, *z};
}

inline std::int16_t fixed_texel(double texel, const SourcePos& origin) {
    const auto fixed = to_fixed<std::int16_t>(texel, texel_one);
    if (!fixed)
        refuse_texel(texel, origin);
    return *fixed;
}

/// Numbers distinct positions in the order of their first use.
class VertexTable {
public:
    explicit VertexTable(std::size_t expected) : slots(std::bit_ceil(2 * expected + 2), none) {
        vertices.reserve(expected);
    }

    Index index_of(const Position& position) {
        if (2 * vertices.size() >= slots.size())
            grow();
        Index& slot = slot_of(position);
        if (slot == none) {
            slot = static_cast<Index>(vertices.size());
            vertices.push_back(position);
        }
        return slot;
    }

    std::vector<Position> take() && { return std::move(vertices); }

private:
    Index& slot_of(const Position& position) {
        std::uint64_t hash = 0;
        for (const std::int32_t coordinate : position)
            hash = (std::rotl(hash, 23) ^ static_cast<std::uint32_t>(coordinate)) * 0x9E3779B97F4A7C15;
        for (std::size_t at = hash >> std::countl_zero(slots.size() - 1);; ++at) {
            Index& slot = slots[at & (slots.size() - 1)];
            if (slot == none)
                return slot;
            if (const Position& known = vertices[slot];
                known[0] == position[0] && known[1] == position[1] && known[2] == position[2])
                return slot;
        }
    }

    void grow() {
        slots.assign(2 * slots.size(), none);
        for (Index i = 0; i < vertices.size(); ++i)
            slot_of(vertices[i]) = i;
    }

    std::vector<Position> vertices;
    std::vector<Index> slots;  // open addressing
};

void add_textures(const Scene& scene, Level& level) {
    for (const Material& material : std::span(scene.materials).first(scene.texture_count)) {
        if (material.name.size() >= name_size)
            throw Error(material.origin, "name-too-long",
                        concat("texture name ", excerpt(material.name), " has ", material.name.size(),
                               " bytes, and a .lun holds 63; rename the texture"));
        if (material.name.find('\0') != std::string::npos)
            throw Error(material.origin, "bad-name",
                        "a .lun cannot hold a zero byte in a texture name; rename the texture");
        level.textures.push_back(material.name);
    }
}

void fill_faces(const Mesh& mesh, std::span<const Triangle> triangles, std::span<Face> faces, VertexTable& table) {
    struct FixedCorner {
        Index vertex = none;
        std::int16_t u = 0, v = 0;
    };
    std::vector<FixedCorner> corners;  // of the current polygon, converted on first use
    Index current = none;
    for (std::size_t n = 0; n < triangles.size(); ++n) {
        const Triangle& triangle = triangles[n];
        const Polygon& polygon = mesh.polygons[triangle.polygon];
        if (std::exchange(current, triangle.polygon) != triangle.polygon)
            corners.assign(polygon.corners.size(), {});
        Face& face = faces[n];
        face.texture = static_cast<std::uint16_t>(polygon.material);
        for (std::size_t i = 0; i < 3; ++i) {
            FixedCorner& fixed = corners[triangle.corners[i]];
            if (fixed.vertex == none) {
                const Corner& corner = polygon.corners[triangle.corners[i]];
                fixed = {table.index_of(fixed_position(corner.position, polygon.origin)),
                         fixed_texel(corner.texel.x, polygon.origin), fixed_texel(corner.texel.y, polygon.origin)};
            }
            face.vertices[i] = static_cast<std::uint16_t>(fixed.vertex);  // check_counts refuses any that wrap
            face.u[i] = fixed.u;
            face.v[i] = fixed.v;
        }
    }
}

/// The two halves of a large mesh are numbered at once, and the second's vertices then join the first's.
void add_faces(const Mesh& mesh, Level& level, unsigned jobs) {
    constexpr std::size_t fewest_halved = 10'000;
    const std::span<const Triangle> triangles = mesh.triangles;
    const std::size_t cut = triangles.size() >= fewest_halved && jobs > 1 ? triangles.size() / 2 : triangles.size();
    level.faces.resize(triangles.size());
    const std::span<Face> faces = level.faces;
    VertexTable table(triangles.size() * 3 / 4);
    std::vector<Position> later_vertices;
    parallel_for(cut < triangles.size() ? 2 : 1, jobs, 1, [&](std::size_t half) {
        if (half == 0)
            return fill_faces(mesh, triangles.first(cut), faces.first(cut), table);
        VertexTable later_table(cut * 3 / 4);
        fill_faces(mesh, triangles.subspan(cut), faces.subspan(cut), later_table);
        later_vertices = std::move(later_table).take();
    });

    std::vector<Index> renumbered(later_vertices.size());
    std::ranges::transform(later_vertices, renumbered.begin(), [&](const Position& at) { return table.index_of(at); });
    for (Face& face : faces.subspan(cut))
        for (std::uint16_t& vertex : face.vertices)
            vertex = static_cast<std::uint16_t>(renumbered[vertex]);
    level.vertices = std::move(table).take();
}

/// A face that no longer fits the range is moved by whole images.
Mesh in_stored_texels(Mesh mesh, std::span<const lunx::TextureFit> fits) {
    for (Polygon& polygon : mesh.polygons) {
        const lunx::TextureFit& fit = fits[polygon.material];
        for (const auto& [axis, source] : {std::pair(&Vec2::x, fit.source.width), {&Vec2::y, fit.source.height}}) {
            double low = Box::far, high = -Box::far;
            for (Corner& corner : polygon.corners) {
                corner.texel.*axis *= fit.repeat.*axis / source;
                low = std::min(low, corner.texel.*axis);
                high = std::max(high, corner.texel.*axis);
            }
            if (to_fixed<std::int16_t>(low, texel_one) && to_fixed<std::int16_t>(high, texel_one))
                continue;
            for (Corner& corner : polygon.corners)
                corner.texel.*axis -= fit.repeat.*axis * std::round((low + high) / 2 / fit.repeat.*axis);
        }
    }
    return mesh;
}

/// An engine then binds each texture once for an entity. No face leaves its entity's range.
void group_by_texture(std::span<Face> faces, std::span<const Record> records) {
    for (const Record& record : records)
        std::ranges::stable_sort(faces.subspan(record.first_triangle, record.triangle_count), {}, &Face::texture);
}

bool wants_grouping(const Scene& scene, Context& context) {
    if (context.text("lun.group_faces") != "auto")
        return context.flag("lun.group_faces");
    return !scene.mesh.compiled && context.text("mesh.keep") != "all";
}

SourcePos origin_of_key(const levelc::Entity& entity, std::initializer_list<std::string_view> keys) {
    for (const std::string_view key : keys)
        if (const Property* property = find_property(entity, key))
            return property->origin;
    return entity.origin;
}

Entity fixed_entity(const Record& record, const levelc::Entity& source) {
    if (record.type < 0 || record.type > 255)
        throw Error(source.origin, "type-range",
                    concat(excerpt(source.class_name), " has type ", record.type,
                           ", and a .lun holds 0 to 255; give the class another number"));
    const auto angle = to_fixed<std::int16_t>(record.angle, 1);
    if (!angle)
        throw Error(origin_of_key(source, {"angles", "mangle", "angle"}), "angle-range",
                    concat("the angle ", record.angle, " does not fit a .lun's 16 bits; use one from 0 to 359"));
    if (record.unfit)
        throw Error(record.unfit->origin, record.unfit->code, record.unfit->message);
    return {static_cast<std::uint8_t>(record.type), *angle,
            fixed_position(record.position, origin_of_key(source, {"origin"})), record.params};
}

void check_counts(const Level& level, Context& context) {
    struct Limit {
        std::string_view things;
        std::size_t count, of_format, of_lv220c;
    };
    constexpr std::size_t most_records = 100'000'000;  // keeps offsets within 32 bits
    const SourcePos file{.file = context.input().id};
    for (const Limit& limit : {Limit{"textures", level.textures.size(), most_indices, 256},
                               Limit{"vertices", level.vertices.size(), most_indices, 32000},
                               Limit{"triangles", level.faces.size(), most_records, 16000},
                               Limit{"entities", level.entities.size(), most_records, 1024}}) {
        const std::string key = concat("lun.max_", limit.things);
        const auto of_profile = static_cast<std::size_t>(context.integer(key));
        const std::string found = concat("the level has ", limit.count, ' ', limit.things);
        if (limit.count > limit.of_format)
            throw Error(
                file, "too-large",
                concat(found, ", and a .lun holds ", limit.of_format, "; simplify the level or split it in two"));
        if (of_profile != 0 && limit.count > of_profile)
            throw Error(
                file, "over-limit",
                concat(found, ", and ", key, " allows ", of_profile, "; simplify the level or raise the limit"));
        if (of_profile == 0 && limit.count > limit.of_lv220c)
            context.note(file, concat("many-", limit.things),
                         concat(found, ", and an engine made for lv220c may take only ", limit.of_lv220c, "; set ", key,
                                " to your engine's limit"));
    }
}

}  // namespace

void adjust_needs(Needs& needs, const Scene& /*scene*/, Context& context) {
    if (context.text("lun.texels") == "stored")
        needs = textured_needs;
}

void write_scene(const Scene& scene, WriteContext& context) {
    Level level;
    add_textures(scene, level);
    if (context.text("lun.texels") == "stored")
        add_faces(in_stored_texels(scene.mesh, lunx::lone_textures_of(scene, context)->fits), level, context.jobs());
    else
        add_faces(scene.mesh, level, context.jobs());
    if (wants_grouping(scene, context))
        group_by_texture(level.faces, scene.records);
    for (const Record& record : scene.records)
        level.entities.push_back(fixed_entity(record, scene.entities[record.entity]));
    check_counts(level, context);
    context.write(encode(level));
}

}  // namespace levelc::lun
