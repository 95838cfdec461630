#include "framework/cli/watch.hpp"

#include "framework/core/files.hpp"
#include "framework/native/system.hpp"

#include <levelc/native.hpp>

#include <chrono>
#include <set>
#include <thread>

namespace levelc::cli {
namespace {

constexpr std::chrono::milliseconds poll_interval(100);

/// A folder is listed again only when its stamp has changed.
struct WatchedFolder {
    FileStamp stamp{};
    std::vector<std::string> names{};
    bool changed = false;  // at the latest look
};
using WatchedFolders = std::map<std::string, WatchedFolder>;

void look_at(WatchedFolders& folders) {
    for (auto& [path, folder] : folders) {
        const FileStamp now = os::stamp_of(path.empty() ? "." : path);
        folder.changed = std::exchange(folder.stamp, now) != now;
        if (folder.changed)
            folder.names = disk_file_system().list(path);
    }
}

/// Brings the stamps and listings up to date, and tells whether any was not.
bool refresh(Result& result, const WatchedFolders& folders) {
    bool changed = false;
    for (Dependency& dependency : result.dependencies) {
        const FileStamp now = os::stamp_of(dependency.path), before = std::exchange(dependency.stamp, now);
        // Outputs and editors' temporary files touch a folder too, so only its listings count.
        changed = changed || (now != before && (now.kind != FileKind::folder || before.kind != FileKind::folder));
    }
    for (Listing& listing : result.listings) {
        if (const WatchedFolder& folder = folders.at(listing.folder); folder.changed) {
            std::vector<std::string> names = core::names_ending(folder.names, listing.ending);
            changed = changed || names != listing.names;
            listing.names = std::move(names);
        }
    }
    return changed;
}

}  // namespace

std::vector<std::size_t> wait_for_changes(std::span<Result> results) {
    WatchedFolders folders;
    for (const Result& result : results)
        for (const Listing& listing : result.listings)
            folders.try_emplace(listing.folder);

    std::set<std::size_t> out_of_date;
    for (bool at_rest = false; out_of_date.empty() || !at_rest;) {
        std::this_thread::sleep_for(poll_interval);
        look_at(folders);
        at_rest = true;
        for (std::size_t i = 0; i < results.size(); ++i) {
            if (refresh(results[i], folders)) {
                out_of_date.insert(i);
                at_rest = false;
            }
        }
    }
    return {out_of_date.begin(), out_of_date.end()};
}

}  // namespace levelc::cli
