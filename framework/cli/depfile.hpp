// What --depfile writes.
#pragma once

#include <levelc/result.hpp>

namespace levelc::cli {

struct Depfile {
    std::string text{};
    std::vector<Message> warnings{};  // about names that make or ninja cannot read
};

/// A rule for each result, as make and ninja read it from the folder with the real path `here`.
Depfile depfile_of(std::span<const Result> results, std::string_view here);

}  // namespace levelc::cli
