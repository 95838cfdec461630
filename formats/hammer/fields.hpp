// The fields that both binary formats are made of.
#pragma once

#include "formats/hammer/document.hpp"
#include "formats/hammer/limits.hpp"

#include <levelc/bytes.hpp>

namespace levelc::hammer {

class FieldReader : public ByteReader {
public:
    using ByteReader::ByteReader;

    std::int32_t integer() { return get<std::int32_t>(); }
    /// The number of records that follow. It is an Error if the file has no room for them.
    std::size_t count(std::size_t least_bytes_each);
    /// A float as the mapper typed it: 0.1, and not 0.100000001.
    double decimal();
    Vec3 decimals();
    /// Three floats exactly. It is an Error if one is not finite.
    Vec3 point();
    /// A field of `size` bytes, up to its first zero. The editors leave old memory after that.
    std::string text(std::size_t size);
    /// Both axes with their offsets, but without their scales.
    Projection axes();
    Course course();

    /// A count, and that many keys and values. Each format stores a text in its own way, after a length of
    /// `length_bytes`.
    template <class ReadText>
    std::vector<Property> properties(std::size_t length_bytes, const ReadText& read_text) {
        const std::size_t pairs = count(2 * length_bytes);
        tally.keys.add(pairs, position());
        std::vector<Property> result(pairs);
        for (Property& property : result) {
            property.origin = position();
            property.key = read_text();
            property.value = read_text();
        }
        return result;
    }

    Tally tally;
};

/// Three floats as the value of a key.
std::string float_text(const Vec3& floats);

}  // namespace levelc::hammer
