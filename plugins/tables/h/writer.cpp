#include "plugins/tables/h/writer.hpp"

#include "plugins/tables/h/types.hpp"
#include "plugins/tables/rows/records.hpp"

namespace levelc::h {
namespace {

constexpr double fixed_one = 65536;

constexpr bool is_letter(char c) { return lower(c) >= 'a' && lower(c) <= 'z'; }

/// Other characters become underscores, and bytes beyond ASCII their numbers, so that two names seldom meet.
std::string identifier_for(std::string_view name) {
    std::string identifier;
    for (const char c : name) {
        if (const unsigned byte = static_cast<std::uint8_t>(c); byte >= 128)
            append(identifier, 'x', byte);
        else
            identifier += is_letter(c) || is_digit(c) ? c : '_';
    }
    const bool usable = !identifier.empty() && is_letter(identifier.front()) && identifier != "levelc";
    return usable ? identifier : "level_" + identifier;
}

/// The same bytes, in plain ASCII. Octal escapes end after three digits, and `?` could start a trigraph.
std::string string_literal(std::string_view bytes) {
    std::string literal = "\"";
    for (const char c : bytes) {
        if (c == '"' || c == '\\' || c == '?')
            append(literal, '\\', c);
        else if (const unsigned byte = static_cast<std::uint8_t>(c); byte < ' ' || byte > '~')
            append(literal, '\\', byte >> 6U, byte >> 3U & 7U, byte & 7U);
        else
            literal += c;
    }
    return literal + '"';
}

std::string constant_for(std::string_view name) {
    std::string constant = "LEVELC_";
    for (const char c : name)
        constant += static_cast<char>(c - 'a' + 'A');
    return constant;
}

std::string index_or_none(Index index) { return index == none ? "LEVELC_NONE" : concat(index); }

std::int32_t to_int32(double value, std::string_view what, SourcePos origin) {
    if (!(std::abs(std::round(value)) <= std::numeric_limits<std::int32_t>::max()))
        throw Error(origin, "out-of-range", concat("the ", what, ' ', value, " does not fit in 32 bits"));
    return static_cast<std::int32_t>(std::round(value));
}

std::string fixed_triple(const Vec3& v, SourcePos origin) {
    std::string text = "{";
    for (std::size_t axis = 0; axis < 3; ++axis) {
        const double fixed = std::round(v[axis] * fixed_one);
        if (std::isnan(fixed) || fixed < INT32_MIN || fixed > INT32_MAX)
            throw Error(origin, "out-of-range",
                        concat("the coordinate ", v[axis],
                               " is beyond the 32768 units of fixed point; move this nearer "
                               "to the origin, or lower transform.scale"));
        append(text, static_cast<std::int32_t>(fixed), axis < 2 ? ", " : "}");
    }
    return text;
}

struct Table {
    std::string_view type, name;
    std::string rows{};
    std::size_t count = 0;
};

template <class First, class... Rest>
void add_row(Table& table, const First& first, const Rest&... rest) {
    append(table.rows, "    {", first);
    (append(table.rows, ", ", rest), ...);
    table.rows += "},\n";
    ++table.count;
}

struct Tables {
    Table textures{"levelc_texture", "textures"}, keys{"levelc_key", "keys"}, entities{"levelc_entity", "entities"},
        planes{"levelc_plane", "planes"}, brushes{"levelc_brush", "brushes"};
    std::string liquids{};  // beside the brushes, whose type engines have compiled against
};

void add_record(Tables& all, const Scene& scene, const Record& record, tables::HullTable::Range hulls,
                tables::KeyTable& keys) {
    const Entity& entity = scene.entities[record.entity];
    const std::size_t first_key = all.keys.count;
    for (const Property& property : keys.keys_of(entity))
        add_row(all.keys, string_literal(property.key), string_literal(property.value));
    const Box bounds = is_empty(record.bounds) ? Box{record.position, record.position} : record.bounds;
    const auto fixed = [&](const Vec3& v) { return fixed_triple(v, entity.origin); };
    // Made in turn, so that the first fault is the one reported on every compiler.
    const std::array triples = {fixed(record.position), fixed(tables::forward_in(scene, entity)),
                                fixed(entity.pivot.value_or(record.position)), fixed(bounds.min), fixed(bounds.max)};
    const auto& [position, forward, pivot, min, max] = triples;
    const std::int32_t type = to_int32(static_cast<double>(record.type), "type", entity.origin);
    add_row(all.entities, string_literal(base_class(entity)), type, position,
            to_int32(record.angle, "angle", entity.origin), forward, pivot,
            concat('{', record.params[0], ", ", record.params[1], '}'), index_or_none(record.target),
            record.first_triangle, record.triangle_count, hulls.first, hulls.count, first_key,
            all.keys.count - first_key, min, max);
}

void add_hull(Tables& all, const Hull& hull, Index owner, SourcePos origin) {
    const std::string min = fixed_triple(hull.bounds.min, origin), max = fixed_triple(hull.bounds.max, origin);
    add_row(all.brushes, index_or_none(owner), constant_for(tables::name_of(hull.contents)), all.planes.count,
            hull.planes.size(), min, max);
    append(all.liquids, "    ", constant_for(hull.contents == Contents::liquid ? tables::name_of(hull.liquid) : "dry"),
           ",\n");
    for (const Plane& plane : hull.planes) {
        // Rounding tilts the plane; let it tilt at the brush, not at the origin, which may be far away.
        const Vec3 middle = centre(hull.bounds), anchor = middle - plane.normal * height_above(plane, middle);
        const Vec3 scaled = plane.normal * fixed_one;
        const Vec3 normal = {std::round(scaled.x), std::round(scaled.y), std::round(scaled.z)};
        add_row(all.planes, std::llround(dot(normal, anchor)), fixed_triple(plane.normal, origin));
    }
}

Tables tables_of(const Scene& scene, tables::KeyTable keys) {
    Tables all;
    for (const Material& material : std::span(scene.materials).first(scene.texture_count))
        add_row(all.textures, string_literal(material.name), material.width, material.height,
                constant_for(tables::name_of(material.surface.look)), material.surface.drawn ? 1 : 0);
    // Hulls first: they name the line of a brush that is out of range, where a record names only its entity.
    const tables::HullTable hulls = tables::hull_table(scene);
    for (const auto& [hull, owner] : hulls.rows)
        add_hull(all, *hull, owner, hull->origin);
    for (std::size_t i = 0; i < scene.records.size(); ++i)
        add_record(all, scene, scene.records[i], hulls.of_record[i], keys);
    return all;
}

std::string prefix_of(WriteContext& context) {
    if (const std::string& chosen = context.text("h.prefix"); !chosen.empty())
        return identifier_for(chosen);
    return identifier_for(stem_of(context.output_path() == "-" ? context.input().path : context.output_path()));
}

}  // namespace

void write(const Scene& scene, WriteContext& context) {
    tables::report_unfit_parameters(scene, context);
    const Tables all = tables_of(scene, {scene, context});
    const std::string prefix = prefix_of(context);
    std::string text =
        concat("/* Written by levelc. Entities and textures are numbered as in the level's .lun. */\n",
               "#ifndef LEVELC_LEVEL_", prefix, "\n#define LEVELC_LEVEL_", prefix, "\n\n", type_declarations);
    std::string pointers, counts;
    for (const Table* table : {&all.textures, &all.keys, &all.entities, &all.planes, &all.brushes}) {
        const std::string name = concat(prefix, '_', table->name);
        if (table->count > 0)  // C has no empty arrays
            append(text, "\nstatic const ", table->type, ' ', name, '[', table->count, "] = {\n", table->rows, "};\n");
        append(pointers, "    ", table->count > 0 ? name : "0", ",\n");
        append(counts, counts.empty() ? "    " : " ", table->count, ',');
    }
    if (all.brushes.count > 0)
        append(text, "\nstatic const uint8_t ", prefix, "_liquids[", all.brushes.count, "] = {\n", all.liquids, "};\n");
    append(text, "\nstatic const levelc_level ", prefix, "_level = {\n", pointers, counts, "\n};\n\n#endif\n");
    context.write(std::move(text));
}

}  // namespace levelc::h
