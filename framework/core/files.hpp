// The files that one conversion reads.
#pragma once

#include "framework/core/paths.hpp"
#include "framework/core/trust.hpp"

#include <levelc/plugin.hpp>
#include <levelc/result.hpp>

#include <deque>
#include <functional>
#include <map>

namespace levelc::core {

inline constexpr std::size_t max_file_size = std::size_t{256} << 20U;

/// Reads each file once, keeps its bytes, and remembers every path that the result depends on.
class Files {
public:
    /// With `confine`, a file from outside the project is an Error in place of being read.
    explicit Files(const FileSystem& system, bool confine = false)
        : system_(system), trust_(system), confine_(confine) {}

    /// A file by its exact path; "-" is standard input. Throws Error, at `named_at`, if it cannot be read.
    File open(const std::string& path, SourcePos named_at = {});
    /// A file that a level or a plugin named: only a regular file, in any letter case and with either slash.
    std::optional<File> find(std::string_view path);
    /// The start of a regular file, which is not kept; empty if it cannot be read.
    std::string peek(const std::string& path, std::size_t size);
    /// As `find`, for a file of any size, of which only what is asked for is read. Throws Error.
    std::optional<FileArchive> open_in_parts(std::string_view path);
    /// Whether exactly this regular file exists.
    bool exists(const std::string& path);
    std::vector<std::string> list(std::string_view folder);
    /// As `list`, for an exact path on which the result does not depend.
    std::vector<std::string> glance(const std::string& folder) const;
    /// Text that comes from no file, under the name that messages give it.
    File add_text(std::string name, std::string bytes);

    /// Takes `path`, however it is spelled, as the user's word.
    void vouch_for(std::string_view path);
    /// Runs `work`, which reads `file`. If the user named that, what it refers to is the user's word too.
    void on_behalf_of(const File& file, const std::function<void()>& work);

    /// Empty for an unknown id.
    std::string_view path_of(FileId id) const;
    std::vector<Dependency> dependencies() const;
    /// The real paths of what was read, or refused, from outside the project.
    const std::set<std::string>& outsiders() const { return outsiders_; }
    const FileSystem& system() const { return system_; }
    Trust& trust() { return trust_; }

private:
    struct Entry {
        std::string path, bytes;
    };

    File file_of(FileId id) const;
    const FileStamp& watch(const std::string& path);
    std::string spelled_as_on_disk(std::string_view path);
    bool may_look_at(std::string_view path) const { return speaks_for_user_ || !trust_.is_on_foreign_share(path); }
    bool admits(const std::string& path);

    const FileSystem& system_;
    Trust trust_;
    bool confine_;
    bool speaks_for_user_ = false;
    std::deque<Entry> entries_;  // FileId - 1
    std::map<std::string, FileId> ids_;
    std::map<std::string, FileStamp> stamps_;
    std::map<std::string, std::vector<std::string>> listings_;
    std::set<std::string> outsiders_;
};

}  // namespace levelc::core
