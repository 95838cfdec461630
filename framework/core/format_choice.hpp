// Which reader takes a file, and which writer makes one.
#pragma once

#include "framework/core/plugin_set.hpp"

namespace levelc::core {

/// Names that win when several readers or writers would do. The first writer is also the default.
using Preferences = std::span<const std::string>;

/// By content among those of the extension, then by content alone, then by extension. Throws Error.
Registered<Reader> choose_reader(const File& file, PluginSet& plugins, Preferences preferred);

/// Whether the file has the extension of some reader, or content that one recognises.
bool is_readable_format(const File& file, PluginSet& plugins);

/// For a folder that holds some reader's `folder_index`, that file; otherwise `input` itself.
std::string file_to_read(const std::string& input, const FileSystem& system, PluginSet& plugins);

/// These throw UsageError. The path of a script that was added serves as a name, for its entry that suits the file at
/// `path`, or else its first.
Registered<Reader> named_reader(std::string_view name, PluginSet& plugins, std::string_view path = {});
/// An extension, such as "map", serves as a name too.
Registered<Writer> named_writer(std::string_view name, PluginSet& plugins, Preferences preferred,
                                std::string_view path = {});
/// By the extension of `path`; the default writer if it has none.
Registered<Writer> choose_writer(std::string_view path, PluginSet& plugins, Preferences preferred);

/// Empty if the writer names none.
std::string_view default_extension(const Writer& writer);

/// Throws Error, with the reason and the writers that would do, if this one cannot take the Scene.
void require_match(const Scene& scene, const Writer& writer, const Needs& needs, PluginSet& plugins);

}  // namespace levelc::core
