// Waiting for a save.
#pragma once

#include <levelc/result.hpp>

namespace levelc::cli {

/// Blocks until something that a result depends on has changed and come to rest, and returns which results are out
/// of date. It polls, which also sees a save by rename, a file that appears, and network folders.
std::vector<std::size_t> wait_for_changes(std::span<Result> results);

}  // namespace levelc::cli
