// Finds which of many boxes overlap a given one.
#pragma once

#include <levelc/geometry/wide_tree.hpp>

#include <array>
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
        const auto test_children = [&](const Node& node) {
            Verdicts passed{};
            for (std::size_t i = 0; i < width; ++i)
                passed[i] = node.children[i] != none && test(box_around(node, i));
            return passed;
        };
        walk(test_children, test, found);
    }

    /// Calls `found(index)` for each box that overlaps or touches `box`.
    template <class Found>
    void each_overlapping(const Box& box, const Found& found) const {
        // Rounding keeps the order of numbers, so boxes that touch still do as floats.
        const Corner low = rounded(box.min), high = rounded(box.max);
        const auto test_children = [&](const Node& node) {
            Verdicts passed;
            for (std::size_t i = 0; i < width; ++i) {  // with no branch, so that it becomes vector instructions
                const auto meets_along = [&](std::size_t axis) {
                    return unsigned{node.sides[2 * axis][i] <= high[axis]} &
                           unsigned{node.sides[2 * axis + 1][i] >= low[axis]};
                };
                passed[i] = meets_along(0) & meets_along(1) & meets_along(2) & unsigned{node.children[i] != none};
            }
            return passed;
        };
        walk(test_children, [&](const Box& other) { return overlap(box, other); }, found);
    }

    /// The same boxes, in ascending order.
    [[nodiscard]] std::vector<Index> overlapping(const Box& box) const;

private:
    using Node = detail::WideNode;
    static constexpr std::size_t width = Node::width;
    using Corner = std::array<float, 3>;
    using Verdicts = std::array<unsigned, width>;

    template <class TestChildren, class Test, class Found>
    void walk(const TestChildren& test_children, const Test& test, const Found& found) const {
        std::array<Index, detail::most_pending_nodes> pending;
        pending[0] = 0;
        for (std::size_t count = nodes.empty() ? 0 : 1; count > 0;) {
            const Index at = pending[--count];
            if (at < Node::leaf) {
                const Verdicts passed = test_children(nodes[at]);
                for (std::size_t i = width; i-- > 0; count += passed[i])
                    pending[count] = nodes[at].children[i];
            } else if (test(exact[at - Node::leaf])) {
                found(at - Node::leaf);
            }
        }
    }

    static Corner rounded(const Vec3& point) {
        return {detail::narrowed(point.x), detail::narrowed(point.y), detail::narrowed(point.z)};
    }
    static Box box_around(const Node& node, std::size_t lane) {
        const auto& sides = node.sides;
        return {{sides[0][lane], sides[2][lane], sides[4][lane]}, {sides[1][lane], sides[3][lane], sides[5][lane]}};
    }

    std::vector<Box> exact;
    std::vector<Node> nodes;
};

}  // namespace levelc::geometry
