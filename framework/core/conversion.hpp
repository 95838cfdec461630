// What the commands need of a conversion beyond <levelc/convert.hpp>.
#pragma once

#include <levelc/convert.hpp>

namespace levelc::core {

/// Loads only the profile, and gives it as Result::description if the request asks for that.
Result resolve_profile(const std::string& input, const Request& request, const FileSystem& files, Registry& registry);

}  // namespace levelc::core
