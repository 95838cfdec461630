// What the commands need of a conversion beyond <levelc/convert.hpp>.
#pragma once

#include "framework/core/kept_work.hpp"

#include <levelc/convert.hpp>

namespace levelc::core {

/// The result of `levelc::convert`. It takes from `kept` what earlier conversions made, and adds to it; it may be null.
Result convert_keeping(Input input, const Request& request, const FileSystem& files, Registry& registry,
                       KeptWork* kept);

/// Loads only the profile, and gives it as Result::description if the request asks for that.
Result resolve_profile(const std::string& input, const Request& request, const FileSystem& files, Registry& registry);

}  // namespace levelc::core
