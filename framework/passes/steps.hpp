// Keeping the report's list of what each pass did.
#pragma once

#include "framework/passes/pipeline.hpp"

#include <chrono>

namespace levelc::passes {

inline Counts counts_of(std::span<const Polygon> polygons) {
    Counts counts{.polygons = polygons.size()};
    for (const Polygon& polygon : polygons)
        counts.triangles += polygon.corners.size() - 2;
    return counts;
}

class StepLog {
public:
    /// Closes a step: it took the time since the last, and started from what that one left.
    void done(std::string name, Counts after) {
        const auto now = std::chrono::steady_clock::now();
        const std::chrono::duration<double, std::milli> taken = now - std::exchange(last, now);
        steps.push_back({std::move(name), latest(), after, taken.count()});
    }

    /// Tells the user how many of something are gone, and which key would keep them.
    void leave_out(std::size_t count, std::string_view one, std::string_view many, std::string_view key) {
        if (count > 0)
            append(omissions, omissions.empty() ? "left out " : ", ", counted(count, one, many), " (", key, ')');
    }

    /// A clause for the summary line; empty if nothing was left out.
    [[nodiscard]] const std::string& left_out() const { return omissions; }
    [[nodiscard]] Counts latest() const { return steps.empty() ? Counts{} : steps.back().after; }
    std::vector<Step> take() { return std::move(steps); }

private:
    std::vector<Step> steps;
    std::string omissions;
    std::chrono::steady_clock::time_point last = std::chrono::steady_clock::now();
};

}  // namespace levelc::passes
