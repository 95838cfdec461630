// Keeping the report's list of what each pass did.
#pragma once

#include <levelc/result.hpp>
#include <levelc/scene.hpp>
#include <levelc/text.hpp>

#include <chrono>
#include <span>

namespace levelc::passes {

inline StepCounts counts_of(std::span<const Polygon> polygons) {
    StepCounts counts{.polygons = polygons.size()};
    for (const Polygon& polygon : polygons)
        counts.triangles += polygon.corners.size() - 2;
    return counts;
}

class StepLog {
public:
    /// Closes a step: it took the time since the last, and started from what that one left.
    void done(std::string name, StepCounts after) {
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
    [[nodiscard]] StepCounts latest() const { return steps.empty() ? StepCounts{} : steps.back().after; }
    std::vector<ReportStep> take() { return std::move(steps); }

private:
    std::vector<ReportStep> steps;
    std::string omissions;
    std::chrono::steady_clock::time_point last = std::chrono::steady_clock::now();
};

}  // namespace levelc::passes
