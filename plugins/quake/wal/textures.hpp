// A .wal file as a source of images.
#pragma once

#include <levelc/context.hpp>

namespace levelc::wal {

ImageSize texture_size(const File& file, std::string_view entry, Context& context);

/// In greys, with a warning, where no palette is found.
Image decode_texture(const File& file, std::string_view entry, Context& context);

std::optional<TextureFacts> texture_facts(const File& file, std::string_view entry);

}  // namespace levelc::wal
