// A bounding volume hierarchy, stored depth first. Each node's box holds all below it, and each knows the first node
// after its subtree, so a search needs no stack: it steps on where a box passes, and jumps where it does not.
#include <levelc/geometry/box_tree.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::geometry {

BoxTree::BoxTree(std::span<const Box> boxes) {
    std::vector<Item> items;
    items.reserve(boxes.size());
    for (Index i = 0; i < boxes.size(); ++i)
        if (!is_empty(boxes[i]))
            items.push_back({centre(boxes[i]), i});
    nodes.reserve(2 * items.size());
    if (!items.empty())
        build(items, boxes);
}

/// At the middle of the longest side, or at the median where that would be lopsided. Returns the first part's size.
std::size_t BoxTree::divide(std::span<Item> items) {
    if (items.size() == 2)
        return 1;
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

Box BoxTree::build(std::span<Item> items, std::span<const Box> boxes) {
    const std::size_t at = nodes.size();
    nodes.emplace_back();
    Box box;
    if (items.size() == 1) {
        nodes[at].item = items[0].index;
        box = boxes[items[0].index];
    } else {
        const std::size_t half = divide(items);
        box = build(items.first(half), boxes);
        extend(box, build(items.subspan(half), boxes));
    }
    nodes[at].box = box;
    nodes[at].after = static_cast<Index>(nodes.size());
    return box;
}

std::vector<Index> BoxTree::overlapping(const Box& box) const {
    std::vector<Index> indices;
    each_overlapping(box, [&](Index index) { indices.push_back(index); });
    std::ranges::sort(indices);
    return indices;
}

}  // namespace levelc::geometry
