// What a run tells other programs.
#pragma once

#include "framework/host/conversion.hpp"

namespace levelc::host {

/// An object for one result, and an array of them for several.
std::string report_json(std::span<const Result> results);

/// A rule for each result, as make and ninja read it.
std::string depfile_text(std::span<const Result> results);

}  // namespace levelc::host
