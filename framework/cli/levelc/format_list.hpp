// levelc --list-formats
#pragma once

#include "framework/core/plugin_set.hpp"

namespace levelc::cli {

std::string format_list(core::PluginSet& plugins);

}  // namespace levelc::cli
