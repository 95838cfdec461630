#include "formats/lvl/dat.hpp"

#include <levelc/bytes.hpp>

#include <functional>
#include <numeric>

namespace levelc::lvl {
namespace {

/// Reads a payload from its last byte to its first, each byte from its lowest bit.
class BackwardBits {
public:
    BackwardBits(std::string_view payload, unsigned bits_in_last_byte, SourcePos start)
        : payload_(payload), start_(start), byte_(payload.size() - 1), bits_in_byte_(bits_in_last_byte) {}

    /// The first bit read is the most significant.
    std::size_t take(unsigned count) {
        std::size_t value = 0;
        while (count-- > 0) {
            if (bit_ == bits_in_byte_)
                step_back();
            value = value << 1U | (static_cast<unsigned char>(payload_[byte_]) >> bit_++ & 1U);
        }
        return value;
    }

    SourcePos position() const { return at_offset(start_.file, start_.offset + byte_); }

private:
    void step_back() {
        if (byte_ == 0)
            throw Error(position(), "truncated", "the packed data runs out before the section is whole");
        --byte_;
        bit_ = 0;
        bits_in_byte_ = 8;
    }

    std::string_view payload_;
    SourcePos start_;
    std::size_t byte_;
    unsigned bit_ = 0, bits_in_byte_;
};

struct Command {
    std::size_t length = 0;
    std::size_t distance = 0;  // 0 for literal bytes
};

Command read_command(BackwardBits& bits) {
    if (bits.take(1) == 0)
        return bits.take(1) == 0 ? Command{bits.take(3) + 1} : Command{2, bits.take(8) + 1};
    switch (bits.take(2)) {
        case 0:
            return {3, bits.take(9) + 1};
        case 1:
            return {4, bits.take(10) + 1};
        case 2:
            return {bits.take(8) + 1, bits.take(12) + 1};
        default:
            return {bits.take(8) + 9};
    }
}

/// The output is filled from its end, so a copy reads from higher addresses.
std::string expand(BackwardBits bits, std::size_t size) {
    std::string bytes(size, 0);
    for (std::size_t left = size; left > 0;) {
        const auto [length, distance] = read_command(bits);
        if (length > left)
            throw Error(bits.position(), "bad-copy",
                        concat("a command makes ", length, " bytes, where the section has room for ", left));
        if (distance > size - left)
            throw Error(bits.position(), "bad-copy",
                        concat("a copy reaches back ", distance, " bytes, and only ", size - left, " are unpacked"));
        for (const std::size_t end = left - length; left > end; --left)
            bytes[left - 1] = distance > 0 ? bytes[left - 1 + distance] : static_cast<char>(bits.take(8));
    }
    return bytes;
}

Section read_section(ByteReader& reader) {
    const SourcePos origin = reader.position();
    reader.require(section_header_size);
    const auto bits_in_last_byte = reader.get<std::uint8_t>();
    const auto checksum = reader.get<char>();
    const auto unpacked_size = reader.get<std::uint32_t, std::endian::big>();
    const auto packed_size = reader.get<std::uint32_t, std::endian::big>();
    if (bits_in_last_byte > 8 || unpacked_size > 0xFFFF || packed_size > 0xFFFF || packed_size <= section_header_size)
        throw Error(origin, "bad-section", "this is not the header of a packed Lemmings section");

    const SourcePos start = reader.position();
    const std::string_view payload = reader.take(packed_size - section_header_size);
    if (std::accumulate(payload.begin(), payload.end(), checksum, std::bit_xor<char>()) != 0)
        throw Error(origin, "bad-checksum", "the section's checksum does not match its data; the file is damaged");
    return {expand({payload, bits_in_last_byte, start}, unpacked_size), origin};
}

}  // namespace

bool is_container(std::string_view bytes) {
    return bytes.size() > section_header_size && static_cast<unsigned char>(bytes[0]) <= 8 &&
           (bytes[2] | bytes[3] | bytes[6] | bytes[7]) == 0 && (bytes[4] | bytes[5]) != 0 && (bytes[8] | bytes[9]) != 0;
}

std::vector<Section> unpack(std::string_view bytes, FileId file) {
    ByteReader reader(bytes, file);
    std::vector<Section> sections;
    do {
        if (sections.size() == max_sections)
            throw Error(reader.position(), "limit", concat("the file has more than ", max_sections, " sections"));
        sections.push_back(read_section(reader));
    } while (reader.remaining() > 0);
    return sections;
}

}  // namespace levelc::lvl
