// Binary files: every read is checked, and the byte order never depends on the host.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/text.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace levelc {

/// Appends a number as exactly the type given: `put<std::uint16_t>(bytes, 7)`.
template <class Number, std::endian Order = std::endian::little>
void put(std::string& bytes, std::type_identity_t<Number> value) {
    auto raw = std::bit_cast<std::array<char, sizeof(Number)>>(value);
    if constexpr (Order != std::endian::native)
        std::reverse(raw.begin(), raw.end());
    bytes.append(raw.data(), raw.size());
}

inline void pad_to_multiple(std::string& bytes, std::size_t alignment, char filler = 0) {
    bytes.append((alignment - bytes.size() % alignment) % alignment, filler);
}

/// Reads forward through a file. Going past its end is an Error that names the offset.
class ByteReader {
public:
    ByteReader(std::string_view bytes, FileId file) : bytes_(bytes), file_(file) {}

    std::size_t offset() const { return offset_; }
    std::size_t remaining() const { return bytes_.size() - offset_; }
    SourcePos position() const { return at_offset(file_, offset_); }

    void seek(std::uint64_t offset) {
        if (offset > bytes_.size())
            throw Error(position(), "bad-offset",
                        concat("offset ", offset, " is outside the file's ", bytes_.size(), " bytes"));
        offset_ = offset;
    }

    /// Call it before a count from the file sizes an allocation.
    void require(std::uint64_t count, std::size_t bytes_each = 1) const {
        if (count > remaining() / bytes_each)
            throw Error(position(), "truncated",
                        concat("the file ends too soon: ", count, bytes_each > 1 ? " records" : " bytes",
                               " are due here, and ", remaining(), " bytes are left"));
    }

    std::string_view take(std::uint64_t size) {
        require(size);
        return bytes_.substr(std::exchange(offset_, offset_ + size), size);
    }

    template <class Number, std::endian Order = std::endian::little>
    Number get() {
        std::array<char, sizeof(Number)> raw{};
        std::memcpy(raw.data(), take(raw.size()).data(), raw.size());
        if constexpr (Order != std::endian::native)
            std::reverse(raw.begin(), raw.end());
        return std::bit_cast<Number>(raw);
    }

private:
    std::string_view bytes_;
    FileId file_;
    std::size_t offset_ = 0;
};

}  // namespace levelc
