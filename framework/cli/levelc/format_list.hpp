// levelc --list-formats
#pragma once

#include "framework/host/plugins.hpp"

namespace levelc::cli {

std::string format_list(host::Plugins& plugins);

}  // namespace levelc::cli
