// An Unreal package as a source of images.
#pragma once

#include <levelc/context.hpp>

namespace levelc::utx {

/// Each texture as "Package/Group/Name", and again as "Package/Group/{Name": the way that a masked surface shows it,
/// with holes. A level's own package is "MyLevel".
std::vector<std::string> list_textures(const File& file, Context& context);
ImageSize texture_size(const File& file, std::string_view entry, Context& context);
Image decode_texture(const File& file, std::string_view entry, Context& context);
std::optional<TextureFacts> texture_facts(const File& file, std::string_view entry);

}  // namespace levelc::utx
