#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/wide_tree.hpp>

namespace levelc::geometry::detail {
namespace {

struct TreeItem {
    Vec3 centre;
    Index box = 0;
};

using TreeItems = std::span<TreeItem>;
using Quarters = std::array<TreeItems, WideNode::width>;

Box centres_of(TreeItems items) {
    Box centres;
    for (const TreeItem& item : items)
        extend(centres, item.centre);
    return centres;
}

/// At the middle of the longest side, or at the median where that would leave over 15/16 on one side. Returns the size
/// of the first part.
std::size_t split_at_middle(TreeItems items) {
    if (items.size() <= 2)
        return items.size() / 2;
    const Box centres = centres_of(items);
    const auto along = std::array{&Vec3::x, &Vec3::y, &Vec3::z}[major_axis(centres.max - centres.min)];
    const double middle = centre(centres).*along;
    std::size_t below = 0;
    for (TreeItem& item : items) {
        // Always swapping is faster than a branch that cannot be predicted.
        const bool is_below = item.centre.*along < middle;
        std::swap(item, items[below]);
        below += is_below ? 1 : 0;
    }
    if (std::min(below, items.size() - below) > items.size() / 16)
        return below;
    const std::size_t half = items.size() / 2;
    std::nth_element(items.begin(), items.begin() + static_cast<std::ptrdiff_t>(half), items.end(),
                     [along](const TreeItem& a, const TreeItem& b) { return a.centre.*along < b.centre.*along; });
    return half;
}

Quarters quarters_at_middle(TreeItems items) {
    std::array<std::size_t, WideNode::width + 1> cuts{0, 1, 2, 3, items.size()};
    if (items.size() > WideNode::width) {
        cuts[2] = split_at_middle(items);
        cuts[1] = split_at_middle(items.first(cuts[2]));
        cuts[3] = cuts[2] + split_at_middle(items.subspan(cuts[2]));
    }
    Quarters quarters;
    for (std::size_t i = 0; i < quarters.size() && cuts[i] < items.size(); ++i)
        quarters[i] = items.subspan(cuts[i], cuts[i + 1] - cuts[i]);
    return quarters;
}

struct TreeBuilder {
    std::span<const Box> boxes;
    std::vector<WideNode> nodes{};

    /// Adds a node and all below it, and returns the box around the items.
    Box add(TreeItems items, std::size_t depth) {
        LEVELC_ASSERT(depth * (WideNode::width - 1) + WideNode::width <= most_pending_nodes);
        const Quarters quarters = quarters_at_middle(items);
        const std::size_t at = nodes.size();
        nodes.emplace_back();
        Box all;
        for (std::size_t lane = 0; lane < quarters.size(); ++lane) {
            const TreeItems part = quarters[lane];
            if (!part.empty())
                nodes[at].children[lane] =
                    part.size() == 1 ? WideNode::leaf + part[0].box : static_cast<Index>(nodes.size());
            const Box box = part.empty() ? Box{} : part.size() == 1 ? boxes[part[0].box] : add(part, depth + 1);
            for (std::size_t axis = 0; axis < 3; ++axis) {
                const float low = narrowed(box.min[axis]), high = narrowed(box.max[axis]);
                nodes[at].sides[2 * axis][lane] = low - std::abs(low) * float_slack;
                nodes[at].sides[2 * axis + 1][lane] = high + std::abs(high) * float_slack;
            }
            extend(all, box);
        }
        return all;
    }
};

}  // namespace

std::vector<WideNode> build_wide_tree(std::span<const Box> boxes) {
    LEVELC_ASSERT(boxes.size() < WideNode::leaf);
    std::vector<TreeItem> items;
    items.reserve(boxes.size());
    for (Index i = 0; i < boxes.size(); ++i)
        if (!is_empty(boxes[i]))
            items.push_back({centre(boxes[i]), i});
    TreeBuilder builder{boxes};
    builder.nodes.reserve(items.size() / 2 + 1);
    if (!items.empty())
        builder.add(items, 0);
    return std::move(builder.nodes);
}

}  // namespace levelc::geometry::detail
