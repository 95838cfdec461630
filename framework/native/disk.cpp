#include "framework/native/system.hpp"

#include <levelc/native.hpp>

#include <algorithm>

namespace levelc {
namespace {

class Disk final : public FileSystem {
public:
    FileStamp stamp(const std::string& path) const override { return os::stamp_of(path); }
    std::string read(const std::string& path, std::uint64_t offset, std::size_t limit) const override {
        return os::read_file(path, limit, offset);
    }
    std::string real_path(const std::string& path) const override { return os::real_path(path); }
    bool is_writable(const std::string& folder) const override { return os::is_writable(folder); }
    std::string home_folder() const override { return os::home_folder(); }

    std::vector<std::string> list(const std::string& folder) const override {
        std::vector<std::string> names = os::names_in(folder.empty() ? "." : folder);
        std::ranges::sort(names);
        return names;
    }
};

}  // namespace

const FileSystem& disk_file_system() {
    static const Disk disk;
    return disk;
}

}  // namespace levelc
