// Numbers distinct values, so that a file stores each once. It is a hash table with linear probing that never grows:
// over half of its slots stay empty, so every search ends.
#pragma once

#include <levelc/contract.hpp>
#include <levelc/diagnostics.hpp>

#include <array>
#include <bit>
#include <cstdint>
#include <vector>

namespace levelc::model {

/// Values are the same when their bytes are, so `Value` must have no padding, and -0 differs from 0.
template <class Value>
class Pool {
public:
    /// Takes at most `capacity` distinct values.
    explicit Pool(std::size_t capacity) : slots_(std::bit_ceil(2 * capacity + 1), none) { values_.reserve(capacity); }

    /// The value's place in `values()`.
    Index add(const Value& value) {
        LEVELC_ASSERT(2 * values_.size() < slots_.size());
        const Words words = std::bit_cast<Words>(value);
        std::uint64_t hash = 0;
        for (const std::uint32_t word : words)
            hash = (std::rotl(hash, 26) ^ word) * 0x9E3779B97F4A7C15U;
        for (std::size_t slot = hash >> 32U;; ++slot) {
            Index& place = slots_[slot & (slots_.size() - 1)];
            if (place == none) {
                place = static_cast<Index>(values_.size());
                values_.push_back(value);
                return place;
            }
            if (std::bit_cast<Words>(values_[place]) == words)
                return place;
        }
    }

    /// In the order of their first use.
    const std::vector<Value>& values() const { return values_; }

private:
    using Words = std::array<std::uint32_t, sizeof(Value) / 4>;

    std::vector<Index> slots_;
    std::vector<Value> values_;
};

}  // namespace levelc::model
