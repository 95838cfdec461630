#include "framework/core/script_sources.hpp"

#include <levelc/plugin.hpp>

#include <system_error>

namespace levelc::core {

std::optional<std::string> ScriptSources::text_of(const std::string& path) {
    const std::scoped_lock lock(mutex_);
    const auto [entry, fresh] = sources_.try_emplace(path);
    Source& source = entry->second;
    if (fresh)
        source.stamp = system_.stamp(path);
    if (source.text || source.stamp.kind != FileKind::file)
        return source.text;
    try {
        if (std::string text = system_.read(path, 0, max_script_size + 1); text.size() <= max_script_size)
            return source.text = std::move(text);
    } catch (const std::system_error& error) {
        throw ScriptError(path, 0, "script-error", concat("cannot read this script: ", error.code().message()));
    }
    throw ScriptError(path, 0, "script-error",
                      concat("this script passes the limit of ", max_script_size >> 20U, " MiB"));
}

std::vector<Dependency> ScriptSources::dependencies() {
    const std::scoped_lock lock(mutex_);
    std::vector<Dependency> all;
    all.reserve(sources_.size());
    for (const auto& [path, source] : sources_)
        all.push_back({path, source.stamp});
    return all;
}

}  // namespace levelc::core
