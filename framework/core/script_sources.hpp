// The text of a script, and of those that it includes.
#pragma once

#include <levelc/result.hpp>

#include <map>
#include <mutex>
#include <optional>

namespace levelc::core {

inline constexpr std::size_t max_script_size = std::size_t{16} << 20U;

/// Reads each file once, so that a plugin's functions stay those of its table, whatever is saved meanwhile.
/// Safe to share between threads.
class ScriptSources {
public:
    explicit ScriptSources(const FileSystem& system) : system_(system) {}

    /// As ScriptSource. Throws ScriptError if the file exists and cannot be read.
    std::optional<std::string> text_of(const std::string& path);
    /// Every path that was asked for, as it was then.
    std::vector<Dependency> dependencies();
    const FileSystem& system() const { return system_; }

private:
    struct Source {
        FileStamp stamp{};
        std::optional<std::string> text{};
    };

    const FileSystem& system_;
    std::mutex mutex_;
    std::map<std::string, Source> sources_;
};

}  // namespace levelc::core
