// Finds which of many boxes overlap a given one.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/vec.hpp>

#include <span>
#include <vector>

namespace levelc::geometry {

class BoxTree {
public:
    /// Empty boxes are never found.
    explicit BoxTree(std::span<const Box> boxes = {});

    /// Calls `found(index)`, in no particular order, for each box that passes `test(box)`.
    /// The test must pass for any box that holds one that passes.
    template <class Test, class Found>
    void search(const Test& test, const Found& found) const {
        for (std::size_t i = 0; i < nodes.size();) {
            const Node& node = nodes[i];
            if (!test(node.box)) {
                i = node.after;
                continue;
            }
            if (node.item != none)
                found(node.item);
            ++i;
        }
    }

    /// Calls `found(index)` for each box that overlaps or touches `box`.
    template <class Found>
    void each_overlapping(const Box& box, const Found& found) const {
        // One branch in place of six that cannot be predicted.
        const auto touches = [&](const Box& other) {
            return std::max({box.min.x - other.max.x, box.min.y - other.max.y, box.min.z - other.max.z,
                             other.min.x - box.max.x, other.min.y - box.max.y, other.min.z - box.max.z}) <= 0;
        };
        search(touches, found);
    }

    /// The same boxes, in ascending order.
    [[nodiscard]] std::vector<Index> overlapping(const Box& box) const;

private:
    struct Node {
        Box box;
        Index item = none;  // of a leaf
        Index after = 0;    // the first node that is not below this one
    };
    struct Item {
        Vec3 centre;
        Index index = 0;
    };
    static std::size_t divide(std::span<Item> items);
    Box build(std::span<Item> items, std::span<const Box> boxes);

    std::vector<Node> nodes;  // depth first
};

}  // namespace levelc::geometry
