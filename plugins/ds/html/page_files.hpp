// The files of page/, which embed.cmake compiles in.
#pragma once

#include <string>
#include <string_view>

namespace levelc::html {

/// It has slots such as {{style}}.
std::string_view page_html();
std::string_view page_style();
/// All the modules as one.
std::string page_script();

}  // namespace levelc::html
