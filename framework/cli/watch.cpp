#include "framework/cli/watch.hpp"

#include "framework/native/system.hpp"

#include <chrono>
#include <set>
#include <thread>

namespace levelc::cli {
namespace {

constexpr std::chrono::milliseconds poll_interval(100);

/// Brings the stamps up to date, and tells whether any was not.
bool refresh(Result& result) {
    bool changed = false;
    for (Dependency& dependency : result.dependencies) {
        const FileStamp now = os::stamp_of(dependency.path);
        changed = std::exchange(dependency.stamp, now) != now || changed;
    }
    return changed;
}

}  // namespace

std::vector<std::size_t> wait_for_changes(std::span<Result> results) {
    // Our own outputs may have gone into a folder that was searched.
    for (Result& result : results)
        for (Dependency& dependency : result.dependencies)
            if (dependency.stamp.kind == FileKind::folder)
                dependency.stamp = os::stamp_of(dependency.path);

    std::set<std::size_t> out_of_date;
    for (bool at_rest = false; out_of_date.empty() || !at_rest;) {
        std::this_thread::sleep_for(poll_interval);
        at_rest = true;
        for (std::size_t i = 0; i < results.size(); ++i) {
            if (refresh(results[i])) {
                out_of_date.insert(i);
                at_rest = false;
            }
        }
    }
    return {out_of_date.begin(), out_of_date.end()};
}

}  // namespace levelc::cli
