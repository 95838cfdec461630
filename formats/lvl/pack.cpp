// Packs a section into the fewest bits that the container's commands allow.
//
// The game fills its output from the end, so each command takes some bytes off the end of what is `left` to make.
// What a command costs does not depend on the commands before it, and a copy can draw on any byte above `left`,
// however that was made. So the best way to make the first `left` bytes is the cheapest of
//
//     one command of some length  +  the best way to make the first `left - length` bytes,
//
// and one sweep upwards from `left` = 0 finds them all.
#include <levelc/bytes.hpp>
#include <levelc/contract.hpp>

#include <algorithm>
#include <functional>
#include <numeric>

#include "formats/lvl/dat.hpp"

namespace levelc::lvl {
namespace {

/// A command is its prefix, then its length less `shortest`, then a distance less 1 or else the bytes themselves.
struct Form {
    unsigned prefix, prefix_bits;
    std::size_t shortest;
    unsigned length_bits, distance_bits;  // no distance for literal bytes

    constexpr std::size_t longest() const { return shortest + (std::size_t{1} << length_bits) - 1; }
    constexpr std::size_t reach() const { return std::size_t{1} << distance_bits; }
    constexpr std::size_t bits(std::size_t length) const {
        return prefix_bits + length_bits + (distance_bits > 0 ? distance_bits : 8 * length);
    }
};

constexpr Form literal_forms[] = {{0b00, 2, 1, 3, 0}, {0b111, 3, 9, 8, 0}};
/// By rising reach.
constexpr Form copy_forms[] = {{0b01, 2, 2, 0, 8}, {0b100, 3, 3, 0, 9}, {0b101, 3, 4, 0, 10}, {0b110, 3, 1, 8, 12}};

/// The first command of the best way to make some number of bytes.
struct Step {
    const Form* form = nullptr;
    std::size_t length = 0, distance = 0;
    std::size_t total_bits = 0;  // with all the commands after it
};

/// One for each value of `left`.
std::vector<Step> best_steps(std::string_view bytes) {
    std::vector<Step> steps(bytes.size() + 1);
    // For each distance, how many bytes downwards from `left` equal those that far above them.
    std::vector<std::size_t> matching(std::rbegin(copy_forms)->reach() + 1);
    for (std::size_t left = 1; left <= bytes.size(); ++left) {
        const auto consider = [&](const Form& form, std::size_t most, std::size_t distance) {
            for (std::size_t length = form.shortest; length <= std::min(most, form.longest()); ++length)
                if (const std::size_t total = form.bits(length) + steps[left - length].total_bits;
                    steps[left].form == nullptr || total < steps[left].total_bits)
                    steps[left] = {&form, length, distance, total};
        };
        for (const Form& form : literal_forms)
            consider(form, left, 0);

        std::size_t distance = 1, best = 0;  // matching[0] stays 0
        for (const Form& form : copy_forms) {
            for (; distance <= std::min(form.reach(), bytes.size() - left); ++distance) {
                matching[distance] = bytes[left - 1] == bytes[left - 1 + distance] ? matching[distance] + 1 : 0;
                if (matching[distance] > matching[best])
                    best = distance;
            }
            consider(form, matching[best], best);
        }
    }
    return steps;
}

/// Writes a payload from its last byte to its first, each byte from its lowest bit. The bits that do not make up a
/// whole byte come first; the last byte is theirs even if there are none.
class BackwardWriter {
public:
    explicit BackwardWriter(std::size_t bits) : payload_(bits / 8 + 1, 0), odd_bits_(bits % 8) {}

    /// The most significant bit first.
    void put(std::size_t value, unsigned count) {
        while (count-- > 0) {
            const std::size_t place = written_ < odd_bits_ ? written_ : written_ - odd_bits_ + 8;
            char& byte = payload_[payload_.size() - 1 - place / 8];
            byte = static_cast<char>(byte | (value >> count & 1U) << place % 8);
            ++written_;
        }
    }

    const std::string& payload() const { return payload_; }

private:
    std::string payload_;
    std::size_t odd_bits_, written_ = 0;
};

}  // namespace

std::string pack_section(std::string_view bytes) {
    LEVELC_ASSERT(!bytes.empty() && bytes.size() <= max_packable);
    const std::vector<Step> steps = best_steps(bytes);
    BackwardWriter bits(steps.back().total_bits);
    for (std::size_t left = bytes.size(); left > 0; left -= steps[left].length) {
        const Step& step = steps[left];
        bits.put(step.form->prefix, step.form->prefix_bits);
        bits.put(step.length - step.form->shortest, step.form->length_bits);
        if (step.distance > 0)
            bits.put(step.distance - 1, step.form->distance_bits);
        else
            for (std::size_t i = 1; i <= step.length; ++i)
                bits.put(static_cast<unsigned char>(bytes[left - i]), 8);
    }

    const std::string& payload = bits.payload();
    std::string section = {static_cast<char>(steps.back().total_bits % 8),
                           std::accumulate(payload.begin(), payload.end(), char{}, std::bit_xor<char>())};
    for (const std::size_t size : {bytes.size(), section_header_size + payload.size()})
        put<std::uint32_t, std::endian::big>(section, static_cast<std::uint32_t>(size));
    return section + payload;
}

}  // namespace levelc::lvl
