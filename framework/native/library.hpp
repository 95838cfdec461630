// The part of system.hpp that needs Boost.DLL.
#pragma once

#include <boost/dll/shared_library.hpp>

#include <string>

namespace levelc::os {

/// Binds every symbol at once. The libraries that the module needs are never sought in the current folder, which may
/// hold a downloaded level. Throws the system's reason.
boost::dll::shared_library load_library(const std::string& path);

}  // namespace levelc::os
