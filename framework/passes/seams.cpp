#include "framework/passes/seams.hpp"

#include <levelc/geometry/box_tree.hpp>
#include <levelc/parallel.hpp>

#include <numeric>

namespace levelc::passes {

bool form_a_seam(const Edge& a, const Edge& b) {
    constexpr double near = geometry::tolerance::seam;
    const Vec3 along_a = a.to - a.from, along_b = b.to - b.from;
    const double opposed = -dot(along_a, along_b), square_a = dot(along_a, along_a), square_b = dot(along_b, along_b);
    if (a.model != b.model || opposed <= 0 || opposed * opposed < 0.99 * square_a * square_b)
        return false;

    // Measured along the longer one, whose direction is the surer.
    const Edge &longer = square_a >= square_b ? a : b, &shorter = square_a >= square_b ? b : a;
    const double size = std::sqrt(std::max(square_a, square_b));
    const Vec3 heading = (longer.to - longer.from) / size;
    const double start = dot(shorter.to - longer.from, heading), end = dot(shorter.from - longer.from, heading);
    const double low = std::max(start, 0.0), high = std::min(end, size);
    const auto is_near_at = [&](double distance) {
        const Vec3 gap =
            mix(shorter.to, shorter.from, (distance - start) / (end - start)) - (longer.from + heading * distance);
        return dot(gap, gap) < near * near;
    };
    return high - low > 2 * near && is_near_at(low) && is_near_at(high);
}

Seams find_seams(std::span<const Edge> edges, unsigned jobs) {
    std::vector<Box> boxes(edges.size());
    for (std::size_t i = 0; i < edges.size(); ++i) {
        extend(boxes[i], edges[i].from);
        extend(boxes[i], edges[i].to);
    }
    const geometry::BoxTree tree(boxes);

    constexpr std::size_t batch = 1024;
    std::vector<std::vector<Index>> batches((edges.size() + batch - 1) / batch);
    Seams seams{.first = std::vector<Index>(edges.size() + 1)};
    parallel_for(edges.size(), jobs, batch, [&](std::size_t i) {
        std::vector<Index>& found = batches[i / batch];
        const std::size_t before = found.size();
        tree.each_overlapping(padded(boxes[i], geometry::tolerance::seam), [&](Index other) {
            if (form_a_seam(edges[i], edges[other]))
                found.push_back(other);
        });
        std::sort(found.begin() + static_cast<std::ptrdiff_t>(before), found.end());
        seams.first[i + 1] = static_cast<Index>(found.size() - before);
    });
    std::partial_sum(seams.first.begin(), seams.first.end(), seams.first.begin());
    for (const auto& found : batches)
        seams.others.insert(seams.others.end(), found.begin(), found.end());
    return seams;
}

}  // namespace levelc::passes
