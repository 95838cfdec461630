// Which reader takes a file, and which writer makes one.
#pragma once

#include "framework/host/plugins.hpp"

namespace levelc::host {

/// Names that win when several readers or writers would do. The first writer is also the default.
using Preferences = std::span<const std::string>;

/// By content among those of the extension, then by content alone, then by extension. Throws Error.
Offer<Reader> choose_reader(const File& file, Plugins& plugins, Preferences preferred);

/// These throw UsageError.
Offer<Reader> named_reader(std::string_view name, Plugins& plugins);
/// An extension, such as "map", serves as a name too.
Offer<Writer> named_writer(std::string_view name, Plugins& plugins, Preferences preferred);
/// By the extension of `path`; the default writer if it has none.
Offer<Writer> choose_writer(std::string_view path, Plugins& plugins, Preferences preferred);

/// Empty if the writer names none.
std::string_view default_extension(const Writer& writer);

/// Throws Error, with the reason and the writers that would do, if this one cannot take the Scene.
void require_match(const Scene& scene, const Writer& writer, const Needs& needs, Plugins& plugins);

}  // namespace levelc::host
