// Where outputs go. A link that came with a level must never lead a write out of the outputs' folders.
#pragma once

#include "framework/core/plugin_set.hpp"

#include <levelc/convert.hpp>

namespace levelc::core {

struct PlannedOutput {
    std::string path;
    Registered<Writer> writer;
    bool named_by_user = false;  // rather than made from the input's name
};

/// Where an output of `input` goes, and who writes it. Throws UsageError.
PlannedOutput plan_output(const std::string& input, const OutputRequest& output, const Request& request,
                          const FileSystem& system, PluginSet& plugins);

/// For the Scene `name` of a pack: "out/pack.x" becomes "out/pack-name.x", or with `keeps_folders`, "out/name.x",
/// where slashes in the name make folders.
std::string path_in_pack(const PlannedOutput& planned, std::string_view name, std::size_t pack_size,
                         bool keeps_folders);

/// For a path that the user did not name. Throws Error if a link leads it out of `folder`.
void refuse_escape(const std::string& path, std::string_view folder, const FileSystem& system);

/// Whether a file at `path` may be one that a person made: one of a format that people edit, or another program's.
bool may_replace_handiwork(const std::string& path, const Writer& writer, const FileSystem& system, PluginSet& plugins);

/// `beside_input`, if a new or plain file can be there; otherwise that name beside `output`.
std::string evidence_path(const std::string& beside_input, std::string_view output, const FileSystem& system);

}  // namespace levelc::core
