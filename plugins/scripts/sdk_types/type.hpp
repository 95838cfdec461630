// The SDK's types as data, so that one piece of code can show any of them to a script.
#pragma once

#include <levelc/diagnostics.hpp>

#include <memory>
#include <span>
#include <string_view>

namespace levelc::scripts {

enum class Kind : std::uint8_t {
    flag,
    integer,
    number,
    index,  // an Index; scripts count from 1
    limit,  // a whole number, or `none`
    word,   // an enumeration
    text,
    bytes,  // a vector of them, which scripts see as text
    vec2,
    vec3,
    image,     // a shared pointer to one, which may be null
    function,  // a Function
    record,
    list,      // a vector, or an array
    optional,  // described as a list of at most one
};

struct Type;
/// Types refer to one another through functions, since some contain themselves.
using TypeOf = const Type& (*)();

/// No level needs a larger number, and one within this survives a cast to a float or to 32 bits.
inline constexpr double largest_number = 1e9;
inline constexpr std::uint32_t longest_image_side = 8192;

struct Range {
    double least = 0, most = 0;
};

struct Field {
    std::string_view name{};
    TypeOf type = nullptr;
    void* (*in)(void* record) = nullptr;
    bool is_derived = false;       // the host fills it in, so a script may only read it
    std::optional<Range> range{};  // of a number, if it is not its type's

    constexpr Field derived() const { return {name, type, in, true, range}; }
    constexpr Field as(TypeOf other) const { return {name, other, in, is_derived, range}; }
    constexpr Field within(double from, double to) const { return {name, type, in, is_derived, Range{from, to}}; }
};

struct Type {
    Kind kind = Kind::record;
    std::string_view name{};  // of a record or an enumeration, as in the SDK
    std::size_t size = 0;

    // Of an integer, a number or a word.
    double (*get)(const void*) = nullptr;
    void (*set)(void*, double) = nullptr;
    Range range{};
    std::span<const std::string_view> words{};

    bool may_be_none = false;  // of an index

    // Of a record, a list or an optional.
    void* (*create)(const void* original) = nullptr;  // a copy; without an original, one with its defaults
    void (*destroy)(void*) = nullptr;
    void (*swap)(void*, void*) = nullptr;

    std::span<const Field> fields{};
    std::string (*find_fault)(const void*) = nullptr;  // what no single field can tell; empty if all is well

    // Of a list or an optional.
    TypeOf element = nullptr;
    std::size_t (*count)(const void*) = nullptr;
    void* (*data)(void*) = nullptr;
    void (*resize)(void*, std::size_t) = nullptr;  // null for an array
};

/// Defined for the types that the end of descriptions.cpp lists.
template <class Described>
const Type& type_of();

/// The records and enumerations that a script can meet, each once.
std::vector<const Type*> named_types();

using Object = std::unique_ptr<void, void (*)(void*)>;
inline Object make_object(const Type& type, const void* original = nullptr) {
    return {type.create(original), type.destroy};
}

inline void* element_of(const Type& list, void* address, std::size_t index) {
    return static_cast<char*>(list.data(address)) + index * list.element().size;
}

inline const Field* find_field(const Type& record, std::string_view name) {
    for (const Field& field : record.fields)
        if (field.name == name)
            return &field;
    return nullptr;
}

/// For the types that lists hold.
void swap_values(const Type& type, void* a, void* b);

/// The bytes that a value holds besides its own size. Images are shared, and do not count.
std::size_t weight_of(const Type& type, void* address);

}  // namespace levelc::scripts
