#include "formats/map/parser.hpp"

#include "formats/map/identify.hpp"
#include "formats/map/limits.hpp"
#include "formats/map/material_table.hpp"
#include "formats/map/projection.hpp"
#include "formats/map/scanner.hpp"

namespace levelc::map {
namespace {

[[noreturn]] void refuse_too_many(SourcePos where, std::size_t limit, const char* what) {
    throw Error(where, "map-limit", concat("more than ", limit, ' ', what, ", which is the limit"));
}

/// Games print their flags as signed or as unsigned 32-bit numbers.
std::uint32_t to_bits(double number) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(std::clamp(number, -0x1p32, 0x1p32)));
}

constexpr bool starts_number(char c) { return is_digit(c) || c == '-' || c == '+' || c == '.'; }

std::string_view after_spaces(std::string_view text) {
    while (text.starts_with(' ') || text.starts_with('\t'))
        text.remove_prefix(1);
    return text;
}

class Parser {
public:
    Parser(const Part& part, FileId file) : part_(part), scanner_(part.text, file), materials_(document_.materials) {}

    ParsedPart parse() && {
        bool closed = true;
        if (part_.cut_before)
            closed = parse_entity();
        while (scanner_.peek() != 0) {
            const SourcePos origin = scanner_.position();
            scanner_.expect('{', "to begin an entity");
            closed = parse_entity(origin);
        }
        if (closed && part_.cut_after)
            scanner_.fail("a brush");
        return {std::move(document_), scanner_.position().line - 1};
    }

private:
    void check_limit(std::size_t count, std::size_t limit, const char* what) {
        if (count * part_.of > limit)
            refuse_too_many(scanner_.position(), limit, what);
    }

    Index current_entity() const { return static_cast<Index>(document_.entities.size() - 1); }

    /// False if the part ends first.
    bool parse_entity(SourcePos origin = {}) {
        check_limit(document_.entities.size() + 1, limits::entities, "entities");
        Entity& entity = document_.entities.emplace_back();
        entity.origin = origin;
        keys_.clear();
        for (char next = scanner_.peek(); next != '}' && (next != 0 || !part_.cut_after); next = scanner_.peek()) {
            if (next == '"')
                parse_property();
            else if (next == '{')
                parse_object();
            else
                scanner_.fail(concat("a key, a brush or the \"}\" of the entity at line ", origin.line));
        }
        entity.properties.assign(std::move_iterator(keys_.begin()), std::move_iterator(keys_.end()));
        return scanner_.accept('}');
    }

    void parse_property() {
        check_limit(++key_count_, limits::keys, "keys");
        Property& property = keys_.emplace_back();
        property.origin = scanner_.position();
        property.key = scanner_.quoted("a key");
        const std::uint32_t key_line = scanner_.position().line;
        const bool line_ends = scanner_.peek() != 0 && scanner_.position().line > key_line;
        const bool has_text = !line_ends || scanner_.peek() == '"';
        if (has_text)
            property.value = scanner_.quoted("a value in quotes");
        // Text on the next line is this key's value only if it has none of its own.
        if (!has_text || (line_ends && after_spaces(scanner_.rest()).starts_with('"')))
            throw Error(property.origin, "map-syntax", concat("the key ", excerpt(property.key), " has no value"));
    }

    void parse_object() {
        check_limit(document_.brushes.size() + document_.patches.size() + 1, limits::brushes, "brushes and patches");
        const SourcePos origin = scanner_.position();
        scanner_.accept('{');
        const char next = scanner_.peek();
        if (next == '(' || next == '}')
            return parse_brush(origin);
        if (next == '"')
            throw Error(origin, "map-syntax", "an entity begins here, but the one before it lacks its closing \"}\"");

        Scanner before_word = scanner_;
        const std::string_view word = scanner_.word();
        if (word == "brushDef3" || word == "brushDef2")
            throw Error(before_word.position(), "not-a-map", std::string(doom3_refusal));
        const bool has_subdivisions = equal_ignoring_case(word, "patchDef3");
        const bool is_patch = has_subdivisions || equal_ignoring_case(word, "patchDef2");
        if (!is_patch && !equal_ignoring_case(word, "brushDef"))
            before_word.fail("a face, brushDef or patchDef2");
        scanner_.expect('{', "after brushDef or patchDef2");
        if (is_patch)
            parse_patch(origin, has_subdivisions);
        else
            parse_brush(origin);
        scanner_.expect('}', "to end the brush or patch");
    }

    void parse_brush(SourcePos origin) {
        std::size_t count = 0;
        for (; scanner_.peek() == '('; ++count) {
            if (count == limits::faces_on_a_brush)
                refuse_too_many(origin, limits::faces_on_a_brush, "faces on one brush");
            if (count == faces_.size())
                faces_.emplace_back();
            parse_face(faces_[count]);
        }
        if (!scanner_.accept('}'))
            scanner_.fail(concat("a face or the \"}\" of the brush at line ", origin.line));
        check_limit(face_count_ += count, limits::faces, "faces");
        document_.brushes.push_back(
            {.faces = {faces_.data(), faces_.data() + count}, .entity = current_entity(), .origin = origin});
    }

    void parse_face(BrushFace& face) {
        face.origin = scanner_.position();
        for (Vec3& point : face.points) {
            if (scanner_.accept_plain_group('(', std::array{&point.x, &point.y, &point.z}, ')'))
                continue;
            scanner_.expect('(', "to begin a point");
            point = parse_vector("a coordinate");
            scanner_.expect(')', "after three coordinates");
        }
        spoiled_ = false;
        if (at_matrix())
            parse_primitive_mapping(face);
        else
            parse_named_mapping(face);
        if (spoiled_)
            face.projection = {};
    }

    void parse_primitive_mapping(BrushFace& face) {
        face.projection = from_primitive(face.points, parse_matrix());
        parse_texture(face);
        parse_extras(face);
    }

    void parse_named_mapping(BrushFace& face) {
        parse_texture(face);
        if (scanner_.peek() != '[')
            return parse_standard_mapping(face);
        parse_valve_mapping(face.projection);
        parse_extras(face);
    }

    void parse_valve_mapping(Projection& projection) {
        parse_axis(projection.u);
        parse_axis(projection.v);
        projection.rotation = mapping_number("the texture's rotation");
        projection.u.scale = mapping_number("a texture scale");
        projection.v.scale = mapping_number("a texture scale");
        projection.in_repeats = false;
    }

    void parse_standard_mapping(BrushFace& face) {
        const StandardMapping mapping{{mapping_number("\"[\" or a texture offset"), mapping_number("a texture offset")},
                                      mapping_number("the texture's rotation"),
                                      {mapping_number("a texture scale"), mapping_number("a texture scale")}};
        const char quark = quark_mark(parse_extras(face));
        face.projection = quark != 0 ? from_quark(face.points, quark == '2') : from_standard(face.points, mapping);
    }

    Vec3 parse_vector(const char* what) {
        return {scanner_.number(what), scanner_.number(what), scanner_.number(what)};
    }

    /// Editors do save NaN here. That spoils one face's texture, not the level: the face is left with no axes.
    double mapping_number(const char* what) {
        const double number = scanner_.number(what, false);
        spoiled_ |= !std::isfinite(number);
        return number;
    }

    Vec3 mapping_vector(const char* what) { return {mapping_number(what), mapping_number(what), mapping_number(what)}; }

    void parse_texture(BrushFace& face) {
        if (scanner_.peek() == '[' && scanner_.rest().starts_with("[ "))
            scanner_.fail("a texture name");
        face.material = materials_.index_of(scanner_.name(), face.origin);
        check_limit(document_.materials.size(), limits::textures, "textures");
    }

    void parse_axis(TextureAxis& axis) {
        Vec3& along = axis.direction;
        if (scanner_.accept_plain_group('[', std::array{&along.x, &along.y, &along.z, &axis.offset}, ']'))
            return;
        scanner_.expect('[', "to begin a texture axis");
        along = mapping_vector("a number of a texture axis");
        axis.offset = mapping_number("a texture offset");
        scanner_.expect(']', "after a texture axis and its offset");
    }

    /// One bracket could begin a texture's name; two begin a brush primitive's matrix.
    bool at_matrix() { return scanner_.peek() == '(' && trimmed(scanner_.rest().substr(1, 256)).starts_with('('); }

    PrimitiveMatrix parse_matrix() {
        PrimitiveMatrix matrix;
        scanner_.accept('(');
        for (Vec3& row : matrix) {
            scanner_.expect('(', "to begin a row of the texture matrix");
            row = mapping_vector("a number of the texture matrix");
            scanner_.expect(')', "after a row of the texture matrix");
        }
        scanner_.expect(')', "after the texture matrix");
        return matrix;
    }

    /// Hexen 2 adds one number, Quake 2 and 3 add three, and Daikatana six. Returns the text after the last.
    std::string_view parse_extras(BrushFace& face) {
        std::array<double, 3> numbers{};
        std::size_t count = 0;
        std::string_view rest = scanner_.rest();
        for (; starts_number(scanner_.peek()); ++count, rest = scanner_.rest()) {
            const double number = scanner_.number("a face flag");
            if (count < numbers.size())
                numbers[count] = number;
        }
        face.flags.reset();
        if (count >= 3)
            face.flags = {to_bits(numbers[0]), to_bits(numbers[1]), numbers[2]};
        document_.has_face_colors |= count >= 6;
        return rest;
    }

    /// The digit of a `//TX1` or `//TX2` on the face's own line, or 0.
    static char quark_mark(std::string_view rest) {
        rest = after_spaces(rest);
        return rest.starts_with("//TX1") || rest.starts_with("//TX2") ? rest[4] : '\0';
    }

    std::size_t parse_patch_side() {
        scanner_.peek();
        const SourcePos origin = scanner_.position();
        const double side = scanner_.number("the patch's size");
        if (side > limits::patch_side)
            refuse_too_many(origin, limits::patch_side, "control points along a patch");
        if (side < 3 || std::fmod(side, 2) != 1)
            throw Error(origin, "map-syntax", concat("a patch's size must be odd and at least 3, but this is ", side));
        return static_cast<std::size_t>(side);
    }

    double parse_subdivisions() { return std::clamp(scanner_.number("the patch's subdivisions"), 0.0, 1024.0); }

    void parse_patch(SourcePos origin, bool has_subdivisions) {
        Patch patch{.texture = std::string(scanner_.name()), .entity = current_entity(), .origin = origin};
        scanner_.expect('(', "before the patch's size");
        patch.width = parse_patch_side();
        patch.height = parse_patch_side();
        if (has_subdivisions)
            patch.subdivisions = {static_cast<std::size_t>(parse_subdivisions()),
                                  static_cast<std::size_t>(parse_subdivisions())};
        parse_vector("one of the three numbers after the patch's size");
        scanner_.expect(')', "after the patch's size and flags");
        check_limit(face_count_ += patch.width * patch.height, limits::faces, "faces and control points");

        scanner_.expect('(', "before the patch's rows");
        for (std::size_t row = 0; row < patch.width; ++row) {
            scanner_.expect('(', "to begin a row of the patch");
            for (std::size_t column = 0; column < patch.height; ++column) {
                scanner_.expect('(', "to begin a control point");
                patch.points.push_back(
                    {parse_vector("a coordinate"),
                     {scanner_.number("a texture position"), scanner_.number("a texture position")}});
                scanner_.expect(')', "after a control point's five numbers");
            }
            scanner_.expect(')', "to end a row of the patch");
        }
        scanner_.expect(')', "after the patch's rows");
        scanner_.expect('}', "to end the patch");
        document_.patches.push_back(std::move(patch));
    }

    Part part_;
    Scanner scanner_;
    Document document_;
    MaterialTable materials_;
    std::size_t key_count_ = 0, face_count_ = 0;
    bool spoiled_ = false;  // of the face being parsed
    // Reused, so that each entity and brush makes one allocation, of the right size.
    std::vector<Property> keys_;
    std::vector<BrushFace> faces_;
};

}  // namespace

ParsedPart parse_part(const Part& part, FileId file) { return Parser(part, file).parse(); }

}  // namespace levelc::map
