// Each node takes the plane of one of its splitters and hands the rest, cut in two where they cross it, to its
// children. Planes are tried on a sample of the splitters, and the one that cuts few and halves the rest wins. A ball
// has no such plane, so there the node cuts across the middle instead.
//
// Every splitter ends up on the plane of some node, to within `tolerance::contact`. The tree does not depend on the
// number of threads, since the subtrees that they share out are the same, and are grafted in order.
#include <levelc/contract.hpp>
#include <levelc/geometry/partition.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/parallel.hpp>

#include <deque>

namespace levelc::geometry {
namespace {

constexpr double outer_margin = 16;
constexpr std::size_t deepest_tree = 2000;
constexpr std::size_t deepest_free_cut = 40;  // below this every cut uses up a splitter, so the tree ends

/// The tree grows in waves, each down to one of these depths. Within a wave, its subtrees are built in parallel.
constexpr std::array wave_depths{std::size_t{1}, std::size_t{4}, SIZE_MAX};

struct Fragment {
    Splitter splitter;
    Box bounds;
};

Fragment fragment_of(const Splitter& splitter) { return {splitter, bounds_of(splitter.corners)}; }

/// A subtree that waits to be built.
struct Branch {
    Index root = 0;
    std::vector<Fragment> fragments{};
};

struct TreeBuilder {
    std::vector<PartitionNode> nodes{};
    std::deque<Winding> cut_pieces{};
    std::vector<Fragment> stack{};  // the fragments of the node at hand are on top
    std::size_t cuts_left = 0;
    bool gave_up = false;
    std::size_t last_depth = 0;
    std::vector<Branch> deferred{};  // what lies below that
};

/// Taking nearly coplanar surfaces as one, while cutting others finely, keeps needle-thin leaves rare.
Side side_by_corners(const Splitter& splitter, const Plane& plane) {
    if (*splitter.plane == plane || (std::abs(dot(splitter.plane->normal, plane.normal)) > tolerance::parallel_cosine &&
                                     side_of(splitter.corners, plane, tolerance::contact) == Side::on))
        return Side::on;
    return side_of(splitter.corners, plane, tolerance::fine_cut);
}

/// Calls `use(side_of_fragment)`. A fragment's box tells its side of an axial plane, as most are, with no look at its
/// corners and no branch that is hard to predict.
template <class Use>
auto with_sides_of(const Plane& plane, const Use& use) {
    const std::size_t axis = major_axis(plane.normal);
    if (const double way = plane.normal[axis]; std::abs(way) == 1 && dot(plane.normal, plane.normal) == 1) {
        const auto coordinate = std::array{&Vec3::x, &Vec3::y, &Vec3::z}[axis];
        return use([&](const Fragment& fragment) {
            const double a = fragment.bounds.min.*coordinate * way - plane.distance,
                         b = fragment.bounds.max.*coordinate * way - plane.distance;
            const double low = std::min(a, b), high = std::max(a, b), furthest = std::max(high, -low);
            if (std::min(furthest - tolerance::fine_cut, tolerance::contact - furthest) >= 0)
                return side_by_corners(fragment.splitter, plane);
            return static_cast<Side>((high > tolerance::fine_cut ? 1U : 0U) | (low < -tolerance::fine_cut ? 2U : 0U));
        });
    }
    const Vec3 spread{std::abs(plane.normal.x), std::abs(plane.normal.y), std::abs(plane.normal.z)};
    return use([&](const Fragment& fragment) {
        const double height = height_above(plane, centre(fragment.bounds));
        if (std::abs(height) > dot(spread, fragment.bounds.max - fragment.bounds.min) / 2 + tolerance::contact)
            return height > 0 ? Side::front : Side::back;
        return side_by_corners(fragment.splitter, plane);
    });
}

double cost_of_cut(std::span<const Fragment> fragments, std::size_t stride, const Plane& plane) {
    std::array<int, 4> on_side{};
    with_sides_of(plane, [&](const auto& side_of_fragment) {
        for (std::size_t i = 0; i < fragments.size(); i += stride)
            ++on_side[static_cast<std::size_t>(side_of_fragment(fragments[i]))];
    });
    const auto [on, front, back, both] = on_side;
    return 3 * both + 0.5 * std::abs(front - back) - on + (is_axial(plane.normal) ? 0 : 0.1 * (front + back));
}

/// Across the middle of the longest side. It halves what no surface does, such as a sphere.
Plane free_cut(std::span<const Fragment> fragments, std::size_t stride) {
    Box centres;
    for (std::size_t i = 0; i < fragments.size(); i += stride)
        extend(centres, centre(fragments[i].bounds));
    const std::size_t axis = major_axis(centres.max - centres.min);
    Plane plane{.distance = std::round(centre(centres)[axis] / 8) * 8};
    plane.normal[axis] = 1;
    return plane;
}

Plane choose_cut(std::span<const Fragment> fragments, std::size_t depth) {
    const std::size_t count = fragments.size();
    if (count < 3)
        return *fragments[0].splitter.plane;
    const std::size_t candidates = count > 512 ? 24 : count > 32 ? 6 : 3, stride = count / (candidates * 5) + 1;
    Plane best;
    double least = Box::far;
    for (std::size_t i = 0; i < candidates; ++i) {
        const Plane& plane = *fragments[(2 * i + 1) * count / (2 * candidates)].splitter.plane;
        if (const double cost = cost_of_cut(fragments, stride, plane); cost < least) {
            least = cost;
            best = plane;
        }
    }
    const auto sampled = static_cast<double>(count / stride);  // NOLINT(bugprone-integer-division)
    if (count > 32 && depth < deepest_free_cut && least > 0.35 * sampled) {
        const Plane plane = free_cut(fragments, stride);
        if (cost_of_cut(fragments, stride, plane) < std::min(least, 0.45 * sampled))
            return plane;
    }
    return best;
}

Fragment kept_piece(TreeBuilder& tree, Winding piece, const Plane* plane) {
    return fragment_of({tree.cut_pieces.emplace_back(std::move(piece)), plane});
}

/// Leaves the fragments from `first` on as those behind the plane, then those in front. Returns where the latter start.
std::size_t divide_fragments(TreeBuilder& tree, std::size_t first, const Plane& plane) {
    std::vector<Fragment>& stack = tree.stack;
    const std::size_t end = stack.size();
    std::size_t behind = first;
    with_sides_of(plane, [&](const auto& side_of_fragment) {
        for (std::size_t i = first; i < end; ++i) {
            const Fragment fragment = stack[i];
            const Side side = side_of_fragment(fragment);
            if (side == Side::back) {
                stack[behind++] = fragment;
            } else if (side == Side::front) {
                stack.push_back(fragment);
            } else if (side == Side::both) {
                Winding front, back;
                split(fragment.splitter.corners, plane, front, back, tolerance::fine_cut);
                stack[behind++] = kept_piece(tree, std::move(back), fragment.splitter.plane);
                stack.push_back(kept_piece(tree, std::move(front), fragment.splitter.plane));
            }
        }
    });
    stack.erase(stack.begin() + static_cast<std::ptrdiff_t>(behind), stack.begin() + static_cast<std::ptrdiff_t>(end));
    return behind;
}

/// Turns the leaf `at` into a subtree, and takes its fragments off the stack.
void grow_tree(TreeBuilder& tree, Index at, std::size_t first, std::size_t depth) {
    const std::span<const Fragment> fragments = std::span(tree.stack).subspan(first);
    tree.gave_up = tree.gave_up || depth > deepest_tree || tree.cut_pieces.size() > tree.cuts_left;
    if (fragments.empty() || tree.gave_up) {
        tree.stack.resize(first);
        return;
    }
    if (depth == tree.last_depth) {
        tree.deferred.push_back({at, {fragments.begin(), fragments.end()}});
        tree.stack.resize(first);
        return;
    }
    const Plane plane = choose_cut(fragments, depth);
    const std::size_t in_front = divide_fragments(tree, first, plane);
    const auto front = static_cast<Index>(tree.nodes.size());
    tree.nodes[at] = {plane, front, front + 1, tree.nodes[at].parent};
    tree.nodes.resize(front + 2, {.parent = at});
    grow_tree(tree, front, in_front, depth + 1);
    grow_tree(tree, front + 1, first, depth + 1);
}

std::size_t cut_allowance(std::size_t fragments) { return 20'000 + 10 * fragments; }

std::vector<PartitionNode> enclosing_nodes(Box box) {
    box = padded(is_empty(box) ? Box{{}, {}} : box, outer_margin);
    std::vector<PartitionNode> nodes;
    for (Index i = 0; i < 6; ++i) {
        Plane plane{.distance = std::ceil(i < 3 ? box.max[i] : -box.min[i - 3])};
        plane.normal[i % 3] = i < 3 ? 1 : -1;
        nodes.push_back({plane, Partition::beyond, i == 5 ? Partition::beyond + 1 : i + 1, i == 0 ? none : i - 1});
    }
    nodes.push_back({.parent = 0});
    nodes.push_back({.parent = 5});
    return nodes;
}

/// The subtree's node 0 takes the place of the leaf `root`, and what it deferred joins the next wave.
void graft(std::vector<PartitionNode>& nodes, Index root, TreeBuilder& subtree, std::vector<Branch>& next_wave) {
    const auto offset = static_cast<Index>(nodes.size() - 1);
    const auto moved = [&](Index index) { return index == none ? none : index == 0 ? root : index + offset; };
    const PartitionNode& top = subtree.nodes[0];
    nodes[root] = {top.plane, moved(top.front), moved(top.back), nodes[root].parent};
    for (const PartitionNode& node : std::span(subtree.nodes).subspan(1))
        nodes.push_back({node.plane, moved(node.front), moved(node.back), moved(node.parent)});
    for (Branch& branch : subtree.deferred)
        next_wave.push_back({moved(branch.root), std::move(branch.fragments)});
}

}  // namespace

std::optional<Partition> build_partition(std::span<const Splitter> splitters, unsigned jobs) {
    LEVELC_ASSERT(std::ranges::all_of(splitters, [](const Splitter& s) { return s.plane && !s.corners.empty(); }));
    std::vector<Branch> wave(1, {.root = Partition::beyond + 1});
    Box everything;
    wave[0].fragments.reserve(2 * splitters.size());
    for (const Splitter& splitter : splitters) {
        extend(everything, wave[0].fragments.emplace_back(fragment_of(splitter)).bounds);
    }
    Partition partition{enclosing_nodes(everything)};
    partition.nodes.reserve(2 * splitters.size());

    std::deque<TreeBuilder> trees;  // later waves use the pieces that earlier ones cut
    for (std::size_t depth = 0; const std::size_t last_depth : wave_depths) {
        const std::size_t first = trees.size();
        trees.resize(first + wave.size());
        parallel_for(wave.size(), splitters.size() > 500 ? jobs : 1, 1, [&](std::size_t i) {
            TreeBuilder tree{.nodes = {{}}, .stack = std::move(wave[i].fragments), .last_depth = last_depth};
            tree.cuts_left = cut_allowance(tree.stack.size());
            grow_tree(tree, 0, 0, depth);
            tree.stack.shrink_to_fit();
            trees[first + i] = std::move(tree);
        });
        std::vector<Branch> next_wave;
        for (std::size_t i = 0; i < wave.size(); ++i) {
            if (trees[first + i].gave_up)
                return std::nullopt;
            graft(partition.nodes, wave[i].root, trees[first + i], next_wave);
        }
        wave = std::move(next_wave);
        depth = last_depth;
    }
    return partition;
}

Index leaf_at(const Partition& partition, const Vec3& point) {
    for (Index at = 0;;) {
        const PartitionNode& node = partition.nodes[at];
        if (is_leaf(node))
            return at;
        at = height_above(node.plane, point) >= 0 ? node.front : node.back;
    }
}

}  // namespace levelc::geometry
