// How a Type is made from a C++ type. Only descriptions.cpp includes this.
#pragma once

#include "plugins/scripts/sdk_types/declarations.hpp"
#include "plugins/scripts/sdk_types/type.hpp"

namespace levelc::scripts {

/// Chooses among the overloads of `describe`.
template <class Described>
struct Tag {};

template <class Described>
const Type& type_of() {
    static const Type type = describe(Tag<Described>());
    return type;
}

template <class Record, class Member>
constexpr TypeOf type_of_member(Member Record::* /*member*/) {
    return &type_of<Member>;
}

template <class Record, auto member>
constexpr Field field(std::string_view name) {
    return {name, type_of_member(member),
            [](void* record) -> void* { return &(static_cast<Record*>(record)->*member); }};
}

template <class Scalar>
Type scalar_type(Kind kind, Range range = {}) {
    using Stored = std::conditional_t<std::is_enum_v<Scalar>, int, Scalar>;
    return {.kind = kind,
            .size = sizeof(Scalar),
            .get = [](const void* at) { return static_cast<double>(*static_cast<const Scalar*>(at)); },
            .set = [](void* at,
                      double value) { *static_cast<Scalar*>(at) = static_cast<Scalar>(static_cast<Stored>(value)); },
            .range = range};
}

template <class Enumeration>
Type word_type(std::string_view name, std::span<const std::string_view> words) {
    Type type = scalar_type<Enumeration>(Kind::word);
    type.name = name;
    type.words = words;
    return type;
}

template <class Whole>
Type whole_type(Kind kind) {
    return {.kind = kind,
            .size = sizeof(Whole),
            .create = [](const void* original) -> void* {
                return original != nullptr ? new Whole(*static_cast<const Whole*>(original)) : new Whole();
            },
            .destroy = [](void* at) { delete static_cast<Whole*>(at); },
            .swap = [](void* a, void* b) { std::swap(*static_cast<Whole*>(a), *static_cast<Whole*>(b)); }};
}

template <class Record>
Type record_type(std::string_view name, std::span<const Field> fields) {
    Type type = whole_type<Record>(Kind::record);
    type.name = name;
    type.fields = fields;
    if constexpr (requires(const Record& record) { find_fault(record); })
        type.find_fault = [](const void* at) { return find_fault(*static_cast<const Record*>(at)); };
    return type;
}

template <class List>
Type list_type(TypeOf element = &type_of<typename List::value_type>) {
    Type type = whole_type<List>(Kind::list);
    type.element = element;
    type.count = [](const void* at) { return static_cast<const List*>(at)->size(); };
    type.data = [](void* at) -> void* { return static_cast<List*>(at)->data(); };
    if constexpr (requires(List list) { list.resize(0); })
        type.resize = [](void* at, std::size_t count) { static_cast<List*>(at)->resize(count); };
    return type;
}

template <class Number>
    requires std::is_arithmetic_v<Number>
Type describe(Tag<Number> /*tag*/) {
    constexpr double exact = 0x1p53;  // every integer up to this is a double
    if constexpr (std::is_floating_point_v<Number>)
        return scalar_type<Number>(Kind::number, {-largest_number, largest_number});
    else
        return scalar_type<Number>(Kind::integer,
                                   {std::max(-exact, static_cast<double>(std::numeric_limits<Number>::min())),
                                    std::min(exact, static_cast<double>(std::numeric_limits<Number>::max()))});
}

template <class Element>
Type describe(Tag<std::vector<Element>> /*tag*/) {
    return list_type<std::vector<Element>>();
}

template <class Element, std::size_t count>
Type describe(Tag<std::array<Element, count>> /*tag*/) {
    return list_type<std::array<Element, count>>();
}

template <class Element>
Type describe(Tag<std::optional<Element>> /*tag*/) {
    using Optional = std::optional<Element>;
    Type type = whole_type<Optional>(Kind::optional);
    type.element = &type_of<Element>;
    type.count = [](const void* at) -> std::size_t { return static_cast<const Optional*>(at)->has_value() ? 1 : 0; };
    type.data = [](void* at) -> void* { return &**static_cast<Optional*>(at); };
    type.resize = [](void* at, std::size_t count) {
        *static_cast<Optional*>(at) = count > 0 ? Optional(std::in_place) : Optional();
    };
    return type;
}

template <Kind kind, class Plain>
Type plain_type() {
    return {.kind = kind, .size = sizeof(Plain)};
}

inline Type describe(Tag<bool> /*tag*/) { return plain_type<Kind::flag, bool>(); }
inline Type describe(Tag<std::string> /*tag*/) { return plain_type<Kind::text, std::string>(); }
inline Type describe(Tag<Vec2> /*tag*/) { return plain_type<Kind::vec2, Vec2>(); }
inline Type describe(Tag<Vec3> /*tag*/) { return plain_type<Kind::vec3, Vec3>(); }
inline Type describe(Tag<Function> /*tag*/) { return plain_type<Kind::function, Function>(); }
inline Type describe(Tag<std::vector<std::uint8_t>> /*tag*/) {
    return plain_type<Kind::bytes, std::vector<std::uint8_t>>();
}
inline Type describe(Tag<std::shared_ptr<const Image>> /*tag*/) {
    return plain_type<Kind::image, std::shared_ptr<const Image>>();
}

// To C++, these are all the same 32-bit number.
struct AnIndex {};
struct AnIndexOrNone {};
struct ALimit {};
template <class List>
struct Indices {};

inline Type describe(Tag<AnIndex> /*tag*/) { return plain_type<Kind::index, Index>(); }
inline Type describe(Tag<AnIndexOrNone> /*tag*/) {
    return {.kind = Kind::index, .size = sizeof(Index), .may_be_none = true};
}
inline Type describe(Tag<ALimit> /*tag*/) { return plain_type<Kind::limit, Index>(); }

template <class List>
Type describe(Tag<Indices<List>> /*tag*/) {
    return list_type<List>(&type_of<AnIndex>);
}

}  // namespace levelc::scripts
