#include <levelc/contract.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/wide_tree.hpp>

namespace levelc::geometry::detail {
namespace {

/// Below this depth, splitting by area simply halves the items, so no tree is deeper than another 16 levels.
constexpr std::size_t deepest_weighed_split = 24;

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

double half_surface(const Box& box) {
    const Vec3 size = box.max - box.min;
    return is_empty(box) ? 0 : size.x * size.y + size.y * size.z + size.z * size.x;
}

/// Boxes sorted by their centres into equal slices of one axis, for the surface area heuristic (Wald, 2007).
struct Bins {
    static constexpr std::size_t count = 12;

    std::size_t bin_of(const Vec3& middle) const {
        const double place = (middle[axis] - start) / width * count;
        return place > 0 ? static_cast<std::size_t>(std::min(place, count - 1.0)) : 0;
    }

    struct Cut {
        std::size_t bins = 0;  // that go to the first child; 0 if the items cannot be parted
        double cost = Box::far;
    };

    Cut best_cut() const {
        std::array<double, count> cost_from{};
        Box box;
        double total = 0;
        for (std::size_t bin = count; bin-- > 0;) {
            extend(box, boxes[bin]);
            total += sizes[bin];
            cost_from[bin] = half_surface(box) * total;
        }
        box = {};
        Cut best;
        double below = 0;
        for (std::size_t cut = 1; cut < count; ++cut) {
            extend(box, boxes[cut - 1]);
            below += sizes[cut - 1];
            const double cost = half_surface(box) * below + cost_from[cut];
            if (below > 0 && below < total && cost < best.cost)
                best = {cut, cost};
        }
        return best;
    }

    std::size_t axis = 0;
    double start = 0, width = 1;
    std::array<Box, count> boxes{};
    std::array<double, count> sizes{};
};

/// Reorders the items into two parts, neither empty, and returns the size of the first.
std::size_t split_by_area(TreeItems items, std::span<const Box> boxes, std::size_t depth) {
    LEVELC_ASSERT(items.size() >= 2);
    const Box centres = centres_of(items);
    Bins best;
    Bins::Cut best_cut;
    for (std::size_t axis = 0; axis < 3 && items.size() > 2 && depth < deepest_weighed_split; ++axis) {
        Bins bins{.axis = axis, .start = centres.min[axis], .width = centres.max[axis] - centres.min[axis]};
        for (const TreeItem& item : items) {
            const std::size_t bin = bins.bin_of(item.centre);
            extend(bins.boxes[bin], boxes[item.box]);
            ++bins.sizes[bin];
        }
        if (const Bins::Cut cut = bins.best_cut(); cut.cost < best_cut.cost) {
            best = bins;
            best_cut = cut;
        }
    }
    if (best_cut.bins == 0)
        return items.size() / 2;
    const auto goes_first = [&](const TreeItem& item) { return best.bin_of(item.centre) < best_cut.bins; };
    return items.size() - std::ranges::partition(items, goes_first).size();
}

/// The part that most rays would enter is split next.
Quarters quarters_by_area(TreeItems items, std::span<const Box> boxes, std::size_t depth) {
    const auto urgency = [&](TreeItems part) {
        Box around;
        for (const TreeItem& item : part.size() > 1 && depth < deepest_weighed_split ? part : TreeItems())
            extend(around, boxes[item.box]);
        return std::pair(half_surface(around), part.size());
    };
    Quarters quarters{items};
    for (std::size_t count = 1; count < std::min(quarters.size(), items.size()); ++count) {
        TreeItems& largest = *std::ranges::max_element(quarters, {}, urgency);
        quarters[count] = largest.subspan(split_by_area(largest, boxes, depth));
        largest = largest.first(largest.size() - quarters[count].size());
    }
    return quarters;
}

struct TreeBuilder {
    std::span<const Box> boxes;
    Splitting splitting;
    double margin;
    std::vector<WideNode> nodes{};

    /// Adds a node and all below it, and returns the box around the items.
    Box add(TreeItems items, std::size_t depth) {
        LEVELC_ASSERT(depth * (WideNode::width - 1) + WideNode::width <= most_pending_nodes);
        const Quarters quarters =
            splitting == Splitting::by_area ? quarters_by_area(items, boxes, depth) : quarters_at_middle(items);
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
                const float low = narrowed(box.min[axis] - margin), high = narrowed(box.max[axis] + margin);
                nodes[at].sides[2 * axis][lane] = low - std::abs(low) * float_slack;
                nodes[at].sides[2 * axis + 1][lane] = high + std::abs(high) * float_slack;
            }
            extend(all, box);
        }
        return all;
    }
};

}  // namespace

std::vector<WideNode> build_wide_tree(std::span<const Box> boxes, Splitting splitting, double margin) {
    LEVELC_ASSERT(boxes.size() < WideNode::leaf);
    std::vector<TreeItem> items;
    items.reserve(boxes.size());
    for (Index i = 0; i < boxes.size(); ++i)
        if (!is_empty(boxes[i]))
            items.push_back({centre(boxes[i]), i});
    TreeBuilder builder{boxes, splitting, margin};
    builder.nodes.reserve(items.size() / 2 + 1);
    if (!items.empty())
        builder.add(items, 0);
    return std::move(builder.nodes);
}

}  // namespace levelc::geometry::detail
