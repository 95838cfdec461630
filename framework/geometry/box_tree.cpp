// A bounding volume hierarchy with four children to a node, whose boxes are kept as floats and side by side, so that a
// search tests all four at once. Only a box that passes so is tested exactly. Each box holds all below it.
#include <levelc/contract.hpp>
#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::geometry {

BoxTree::BoxTree(std::span<const Box> boxes) : exact(boxes.begin(), boxes.end()) {
    LEVELC_ASSERT(boxes.size() < item_bit);
    std::vector<Item> items;
    items.reserve(boxes.size());
    for (Index i = 0; i < boxes.size(); ++i)
        if (!is_empty(boxes[i]))
            items.push_back({centre(boxes[i]), i});
    nodes.reserve(items.size() / 2 + 1);
    if (!items.empty())
        build(items, 0);
}

/// At the middle of the longest side, or at the median where that would be lopsided. Returns the first part's size.
std::size_t BoxTree::divide(std::span<Item> items) {
    if (items.size() <= 2)
        return items.size() / 2;
    Box centres;
    for (const Item& item : items)
        extend(centres, item.centre);
    const auto along = std::array{&Vec3::x, &Vec3::y, &Vec3::z}[major_axis(centres.max - centres.min)];
    const double middle = centre(centres).*along;
    std::size_t below = 0;
    for (Item& item : items) {
        // Always swapping is faster than a branch that cannot be predicted.
        const bool is_below = item.centre.*along < middle;
        std::swap(item, items[below]);
        below += is_below ? 1 : 0;
    }
    if (std::min(below, items.size() - below) > items.size() / 16)
        return below;
    const std::size_t half = items.size() / 2;
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                     [along](const Item& a, const Item& b) { return a.centre.*along < b.centre.*along; });
    return half;
}

/// `pending` is how many nodes a search may have put aside on its way here. No division leaves over 15/16 on one side,
/// which bounds that.
Box BoxTree::build(std::span<Item> items, std::size_t pending) {
    LEVELC_ASSERT(pending + width <= most_pending);
    std::array<std::size_t, width + 1> cuts{0, 1, 2, 3, items.size()};
    if (items.size() > width) {
        cuts[2] = divide(items);
        cuts[1] = divide(items.first(cuts[2]));
        cuts[3] = cuts[2] + divide(items.subspan(cuts[2]));
    }
    const std::size_t at = nodes.size();
    nodes.emplace_back();
    Box all;
    for (std::size_t i = 0; i < width && cuts[i] < items.size(); ++i) {
        const std::span<Item> part = items.subspan(cuts[i], cuts[i + 1] - cuts[i]);
        if (part.empty())
            continue;
        nodes[at].children[i] = part.size() == 1 ? item_bit + part[0].index : static_cast<Index>(nodes.size());
        const Box box = part.size() == 1 ? exact[part[0].index] : build(part, pending + width - 1);
        for (std::size_t axis = 0; axis < 3; ++axis) {
            nodes[at].min[axis][i] = static_cast<float>(box.min[axis]);
            nodes[at].max[axis][i] = static_cast<float>(box.max[axis]);
        }
        extend(all, box);
    }
    return all;
}

/// It holds all that the child does, however that was rounded.
Box BoxTree::box_around(const Node& node, std::size_t child) {
    const auto slack = [](double value) { return std::abs(value) * 0x1p-23 + 0x1p-126; };
    Box box;
    for (std::size_t axis = 0; axis < 3; ++axis) {
        box.min[axis] = node.min[axis][child] - slack(node.min[axis][child]);
        box.max[axis] = node.max[axis][child] + slack(node.max[axis][child]);
    }
    return box;
}

std::vector<Index> BoxTree::overlapping(const Box& box) const {
    std::vector<Index> indices;
    each_overlapping(box, [&](Index index) { indices.push_back(index); });
    std::ranges::sort(indices);
    return indices;
}

}  // namespace levelc::geometry
