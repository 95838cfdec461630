// Where a conversion reads its files from. Paths are UTF-8 with forward slashes.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace levelc {

enum class FileKind : std::uint8_t { missing, file, folder, stream };

/// Enough about a path to tell that it was saved again, in place or by rename. Only `kind` is required.
struct FileStamp {
    FileKind kind = FileKind::missing;  // of what a link leads to
    std::uint64_t device = 0, inode = 0, size = 0;
    std::int64_t modified = 0;  // in nanoseconds
    bool is_link = false;

    friend bool operator==(const FileStamp&, const FileStamp&) = default;
};

/// Conversions only read from it, and several may do so at once.
class FileSystem {
public:
    virtual ~FileSystem() = default;

    virtual FileStamp stamp(const std::string& path) const = 0;
    /// At most `limit` bytes, from `offset` on. Throws std::system_error.
    virtual std::string read(const std::string& path, std::uint64_t offset, std::size_t limit) const = 0;
    /// The names in a folder, sorted; none if it is no readable folder. "" is the current folder.
    virtual std::vector<std::string> list(const std::string& folder) const = 0;
    /// Absolute, with every link that exists resolved. "" is the current folder.
    virtual std::string real_path(const std::string& path) const = 0;
    /// Whether a file could be added to the folder.
    virtual bool is_writable(const std::string& /*folder*/) const { return true; }
    /// The user's home, which is never taken for a level's project; empty if there is none.
    virtual std::string home_folder() const { return {}; }
};

/// Files held in memory. Its current folder is its root, and a folder exists once it holds a file.
class MemoryFileSystem final : public FileSystem {
public:
    /// Not while a conversion is using it.
    void add(const std::string& path, std::string bytes);

    FileStamp stamp(const std::string& path) const override;
    std::string read(const std::string& path, std::uint64_t offset, std::size_t limit) const override;
    std::vector<std::string> list(const std::string& folder) const override;
    std::string real_path(const std::string& path) const override;

private:
    std::map<std::string, std::string> files_;  // by real path
};

}  // namespace levelc
