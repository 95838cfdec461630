// What an image source made of a file in an earlier conversion.
//
// Only the source's own work is spared. Each conversion still searches for the file, judges where it lies and reads it,
// and the file's bytes are the key. Work that failed or used its Context is not kept, since it may have said something,
// or depend on an option or another file. So messages and dependencies are those of a fresh run.
#pragma once

#include "framework/core/kept_work.hpp"

#include <levelc/plugin.hpp>

#include <functional>
#include <optional>

namespace levelc::core {

/// What `source.facts` says. `kept` may be null. It may be called on several threads at once.
std::optional<TextureFacts> kept_facts(KeptWork* kept, const ImageSource& source, const File& file,
                                       std::string_view member);

/// What `make` returns, which calls the source with the Context that it is given. `recipe` spells out all else that
/// shapes the pixels. `kept` may be null.
Image kept_image(KeptWork* kept, const ImageSource& source, const File& file, std::string_view recipe, Context& context,
                 const std::function<Image(Context&)>& make);

}  // namespace levelc::core
