#include <levelc/geometry/box_tree.hpp>

namespace levelc::geometry {

BoxTree::BoxTree(std::span<const Box> boxes)
    : exact(boxes.begin(), boxes.end()), nodes(detail::build_wide_tree(boxes)) {}

std::vector<Index> BoxTree::overlapping(const Box& box) const {
    std::vector<Index> indices;
    each_overlapping(box, [&](Index index) { indices.push_back(index); });
    std::ranges::sort(indices);
    return indices;
}

}  // namespace levelc::geometry
