// A set of small numbers.
#pragma once

#include <levelc/diagnostics.hpp>

#include <bit>
#include <cstdint>
#include <vector>

namespace levelc::passes {

class Bits {
public:
    explicit Bits(std::size_t size = 0) : words_((size + 63) / 64) {}

    void add(std::size_t i) { words_[i / 64] |= std::uint64_t{1} << (i % 64); }
    bool has(std::size_t i) const { return (words_[i / 64] >> (i % 64) & 1U) != 0; }

    void add(const Bits& other) {
        for (std::size_t i = 0; i < words_.size(); ++i)
            words_[i] |= other.words_[i];
    }

    std::size_t count() const {
        std::size_t total = 0;
        for (const std::uint64_t word : words_)
            total += static_cast<std::size_t>(std::popcount(word));
        return total;
    }

    /// How many of these are not in `other`.
    std::size_t count_beyond(const Bits& other) const {
        std::size_t total = 0;
        for (std::size_t i = 0; i < words_.size(); ++i)
            total += static_cast<std::size_t>(std::popcount(words_[i] & ~other.words_[i]));
        return total;
    }

    /// In ascending order.
    template <class Visit>
    void each(const Visit& visit) const {
        for (std::size_t i = 0; i < words_.size(); ++i)
            for (std::uint64_t word = words_[i]; word != 0; word &= word - 1)
                visit(static_cast<Index>(64 * i + static_cast<std::size_t>(std::countr_zero(word))));
    }

private:
    std::vector<std::uint64_t> words_;
};

}  // namespace levelc::passes
