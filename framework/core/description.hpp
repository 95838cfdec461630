// A Scene in numbers and words.
#pragma once

#include <levelc/plugin.hpp>
#include <levelc/result.hpp>

namespace levelc::core {

/// What a writer with these needs got.
std::vector<Count> counts_of(const Scene& scene, const Needs& needs);

/// The text of --info, which ends with the reader's own lines. Classing the textures may open their images.
std::string describe(const Scene& scene, std::string_view input, std::string_view format, std::string_view reader_lines,
                     Context& context);

}  // namespace levelc::core
