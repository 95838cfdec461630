// Tagged properties, which every object in a package begins with.
#include "formats/unr/package.hpp"

namespace levelc::unr {
namespace {

enum class Type : std::uint8_t {
    byte = 1,
    integer = 2,
    boolean = 3,
    real = 4,
    object = 5,
    name = 6,
    old_text = 7,
    structure = 10,
    vector = 11,
    rotator = 12,
    text = 13,
};

struct Tag {
    std::string key;
    Type type = Type::byte;
    std::string_view structure;
    std::size_t size = 0;
    bool high_bit = false;  // a boolean's value; for other types, an element number follows
};

/// Enumerations live in the game's script packages, so only those that shape a level are known by name.
struct Enumeration {
    std::string_view key, prefix, values;
};

constexpr std::array<Enumeration, 6> enumerations = {{
    {"CsgOper", "CSG_", "Active Add Subtract Intersect Deintersect"},
    {"SheerAxis", "SHEER_", "None XY XZ YX YZ ZX ZY"},
    {"Physics", "PHYS_", "None Walking Falling Swimming Flying Rotating"},
    {"TriggerType", "TT_", "PlayerProximity PawnProximity ClassProximity AnyProximity Shoot"},
    {"LightType", "LT_", "None Steady Pulse Blink Flicker Strobe BackdropLight SubtlePulse"},
    {"LightEffect", "LE_",
     "None TorchWaver FireWaver WateryShimmer Searchlight SlowWave FastWave CloudCast StaticSpot Shock Disco Warp "
     "Spotlight NonIncidence Shell OmniBumpMap Interference Cylinder Rotor"},
}};

std::string spell_byte(std::string_view key, std::uint8_t value) {
    for (const Enumeration& enumeration : enumerations)
        if (equal_ignoring_case(enumeration.key, key))
            if (const auto names = split(enumeration.values); value < names.size())
                return concat(enumeration.prefix, names[value]);
    return concat(unsigned{value});
}

std::size_t read_size(Stream& stream, unsigned code) {
    constexpr std::array<std::size_t, 5> fixed = {1, 2, 4, 12, 16};
    if (code < fixed.size())
        return fixed[code];
    return code == 5   ? stream.get<std::uint8_t>()
           : code == 6 ? stream.get<std::uint16_t>()
                       : stream.get<std::uint32_t>();
}

/// Big-endian, with its length in the top bits.
std::uint32_t read_element_number(Stream& stream) {
    const auto first = stream.get<std::uint8_t>();
    std::uint32_t number = first < 0x80 ? first : first & 0x3FU;
    for (int more = first < 0x80 ? 0 : first < 0xC0 ? 1 : 3; more > 0; --more)
        number = number << 8U | stream.get<std::uint8_t>();
    return number;
}

Tag read_tag(Stream& stream, std::string_view key) {
    const auto info = stream.get<std::uint8_t>();
    Tag tag{std::string(key), static_cast<Type>(info & 0xFU), {}, 0, (info & 0x80U) != 0};
    if (tag.type == Type::structure)
        tag.structure = stream.name();
    tag.size = read_size(stream, info >> 4U & 7U);
    if (tag.type == Type::boolean)
        tag.size = 0;
    else if (tag.high_bit)
        append(tag.key, '(', read_element_number(stream), ')');
    return tag;
}

template <class Number>
std::string spell_triple(Stream& stream, std::string_view a, std::string_view b, std::string_view c) {
    const std::array values{stream.get<Number>(), stream.get<Number>(), stream.get<Number>()};
    return concat('(', a, '=', values[0], ',', b, '=', values[1], ',', c, '=', values[2], ')');
}

std::string spell_object(const Package& package, Ref ref) {
    if (ref == 0)
        return "None";
    const ObjectPath path = path_of(package, ref);
    return concat(object_at(package, ref).class_name, '\'', ref > 0 ? "MyLevel" : path.package, '.', path.name, '\'');
}

std::optional<std::string> spell_structure(Stream& stream, std::string_view structure) {
    if (equal_ignoring_case(structure, "Vector"))
        return spell_triple<float>(stream, "X", "Y", "Z");
    if (equal_ignoring_case(structure, "Rotator"))
        return spell_triple<std::int32_t>(stream, "Pitch", "Yaw", "Roll");
    if (equal_ignoring_case(structure, "Color"))
        return spell_triple<std::uint8_t>(stream, "R", "G", "B");
    if (equal_ignoring_case(structure, "PointRegion"))
        return concat("(Zone=", spell_object(stream.package(), stream.ref()), ')');
    if (!equal_ignoring_case(structure, "Scale"))
        return std::nullopt;
    std::string text = concat("(Scale=", spell_triple<float>(stream, "X", "Y", "Z"));
    append(text, ",SheerRate=", stream.get<float>());
    append(text, ",SheerAxis=", spell_byte("SheerAxis", stream.get<std::uint8_t>()), ')');
    return text;
}

std::optional<std::string> spell_value(Stream& stream, const Tag& tag) {
    switch (tag.type) {
        case Type::byte:
            return spell_byte(tag.key, stream.get<std::uint8_t>());
        case Type::integer:
            return concat(stream.get<std::int32_t>());
        case Type::boolean:
            return tag.high_bit ? "True" : "False";
        case Type::real:
            return concat(stream.get<float>());
        case Type::object:
            return spell_object(stream.package(), stream.ref());
        case Type::name:
            return std::string(stream.name());
        case Type::old_text:
            return concat('"', stream.text_to_nul(), '"');
        case Type::text:
            return concat('"', stream.text(), '"');
        case Type::structure:
            return spell_structure(stream, tag.structure);
        case Type::vector:
            return spell_structure(stream, "Vector");
        case Type::rotator:
            return spell_structure(stream, "Rotator");
    }
    return std::nullopt;
}

void skip_script_state(Stream& stream) {
    const Ref node = stream.ref();
    stream.ref();
    stream.take(12);
    if (node != 0)
        stream.compact();
}

}  // namespace

Properties read_properties(Stream& stream, const Object& object) {
    constexpr std::uint32_t has_script_state = 0x02000000;
    constexpr std::size_t max_properties = 65'536;
    if ((object.flags & has_script_state) != 0)
        skip_script_state(stream);

    Properties properties;
    for (std::size_t count = 0; count < max_properties; ++count) {
        const SourcePos where = stream.position();
        const std::string_view key = stream.name();
        if (equal_ignoring_case(key, "None"))
            return properties;
        Tag tag = read_tag(stream, key);
        // Each value gets a stream of its own, so that it cannot run into the next.
        const Object extent{.offset = static_cast<std::uint32_t>(stream.offset()),
                            .size = static_cast<std::uint32_t>(stream.take(tag.size).size())};
        Stream value(stream.package(), extent);
        if (tag.type == Type::object)
            properties.links.push_back({tag.key, Stream(value).ref(), value.position()});
        if (auto text = spell_value(value, tag))
            properties.values.push_back({std::move(tag.key), std::move(*text), where});
    }
    throw Error(stream.position(), "limit",
                concat(excerpt(object.name), " has more than ", max_properties, " properties, which is the limit"));
}

Properties::Link find_link(const Properties& properties, std::string_view key) {
    for (std::size_t i = properties.links.size(); i-- > 0;)
        if (equal_ignoring_case(properties.links[i].key, key))
            return properties.links[i];
    return {};
}

}  // namespace levelc::unr
