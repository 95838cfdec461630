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

/// A file whose bytes are the caller's to keep or drop.
struct LooseFile {
    std::string path, bytes;
};

/// Those of a folder's `names` that a Listing with this `ending` holds.
std::vector<std::string> names_ending(std::span<const std::string> names, std::string_view ending);

/// Reads each file once, keeps its bytes, and remembers every path that the result depends on.
class Files {
public:
    /// With `confine`, not even a game's archives are read from outside the project.
    explicit Files(const FileSystem& system, bool confine = false)
        : system_(system), trust_(system), confine_(confine) {}

    /// A file by its exact path; "-" is standard input. Throws Error, at `named_at`, if it cannot be read.
    File open(const std::string& path, SourcePos named_at = {});
    /// A file that a level or a plugin named: only a regular file, in any letter case and with either slash. One
    /// that is refused counts as missing.
    std::optional<File> find(std::string_view path);
    /// As `find`, for a file that is not kept.
    std::optional<LooseFile> read_once(std::string_view path);
    /// Whether the file exists, but `find` would refuse it.
    bool refuses(std::string_view path);
    /// The start of a regular file, which is not kept; empty if it cannot be read.
    std::string peek(const std::string& path, std::size_t size);
    /// As `find`, for a file of any size, of which only what is asked for is read. Throws Error.
    std::optional<FileArchive> open_in_parts(std::string_view path);
    /// Whether exactly this regular file exists.
    bool exists(const std::string& path);
    std::vector<std::string> list(std::string_view folder);
    /// The names with one ending, as in a Listing, in a folder that is spelled exactly. The others do not matter.
    const std::vector<std::string>& list_ending(const std::string& folder, const std::string& ending);
    /// Text that comes from no file, under the name that messages give it.
    File add_text(std::string name, std::string bytes);

    /// Takes `path`, however it is spelled, as the user's word.
    void vouch_for(std::string_view path);
    /// Runs `work`, which reads `file`. If the user named that, what it refers to is the user's word too.
    void on_behalf_of(const File& file, Naming naming, const std::function<void()>& work);

    /// Empty for an unknown id.
    std::string_view path_of(FileId id) const;
    std::vector<Dependency> dependencies() const;
    std::vector<Listing> listings() const;
    /// The real paths of what was read from outside the project, and of what was not.
    const std::set<std::string>& brought_in() const { return brought_in_; }
    const std::set<std::string>& refused() const { return refused_; }
    const FileSystem& system() const { return system_; }
    Trust& trust() { return trust_; }

private:
    struct Entry {
        std::string path, bytes;
    };

    File file_of(FileId id) const;
    std::optional<std::string> readable_path(std::string_view path);
    std::string read_whole(const std::string& path, SourcePos named_at);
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
    std::map<std::string, std::vector<std::string>> folders_;                           // all of their names
    std::map<std::pair<std::string, std::string>, std::vector<std::string>> listings_;  // by folder and ending
    std::set<std::string> brought_in_, refused_;
};

}  // namespace levelc::core
