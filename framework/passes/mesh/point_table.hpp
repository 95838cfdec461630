// Numbering distinct points.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/vec.hpp>

#include <bit>
#include <vector>

namespace levelc::passes {

/// Gives equal points of one model the same number, in the order of first use.
class PointTable {
public:
    explicit PointTable(std::size_t most) : slots(std::bit_ceil(most + most / 4 + 2), none) {
        points.reserve(most / 2);
    }

    Index number_of(const Vec3& point, Index model) {
        std::uint64_t hash = model;
        for (const double coordinate : {point.x, point.y, point.z})
            hash = std::rotl(
                (hash ^ std::rotl(std::bit_cast<std::uint64_t>(coordinate + 0.0), 32)) * 0x9E3779B97F4A7C15, 29);
        for (;; ++hash) {
            Index& slot = slots[hash & (slots.size() - 1)];
            if (slot == none) {
                slot = static_cast<Index>(points.size());
                points.emplace_back(point, model);
            }
            if (points[slot] == std::pair(point, model))
                return slot;
        }
    }

    [[nodiscard]] const Vec3& operator[](Index number) const { return points[number].first; }
    [[nodiscard]] std::size_t size() const { return points.size(); }

private:
    std::vector<Index> slots;  // open addressing
    std::vector<std::pair<Vec3, Index>> points;
};

}  // namespace levelc::passes
