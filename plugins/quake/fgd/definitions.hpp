// Between FGD files and Scenes of the kind "definitions".
#pragma once

#include <levelc/context.hpp>

namespace levelc::fgd {

inline constexpr std::size_t max_include_depth = 16;
inline constexpr std::size_t max_classes = 50'000;

bool looks_like_definitions(std::string_view bytes);

/// Follows `@include`, and gives each class the keys of its bases.
Scene read_definitions(const File& file, Context& context);

void write_definitions(const Scene& scene, WriteContext& context);

}  // namespace levelc::fgd
