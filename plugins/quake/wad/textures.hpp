// A WAD archive as a source of images.
#pragma once

#include <levelc/context.hpp>

namespace levelc::wad {

std::vector<std::string> list_textures(const File& file, Context& context);
ImageSize texture_size(const File& file, std::string_view name, Context& context);
Image decode_texture(const File& file, std::string_view name, Context& context);

}  // namespace levelc::wad
