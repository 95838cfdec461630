#include "framework/core/paths.hpp"

#include <levelc/file_system.hpp>

#include <set>
#include <system_error>

namespace levelc {

void MemoryFileSystem::add(const std::string& path, std::string bytes) { files_[real_path(path)] = std::move(bytes); }

FileStamp MemoryFileSystem::stamp(const std::string& path) const {
    if (path.empty())
        return {};
    const std::string real = real_path(path), inside = core::joined(real, "");
    if (const auto file = files_.find(real); file != files_.end())
        return {.kind = FileKind::file, .size = file->second.size()};
    const auto first = files_.lower_bound(inside);
    return {first != files_.end() && first->first.starts_with(inside) ? FileKind::folder : FileKind::missing};
}

std::string MemoryFileSystem::read(const std::string& path, std::uint64_t offset, std::size_t limit) const {
    const auto file = files_.find(real_path(path));
    if (file == files_.end())
        throw std::system_error(std::make_error_code(std::errc::no_such_file_or_directory));
    return offset < file->second.size() ? file->second.substr(offset, limit) : "";
}

std::vector<std::string> MemoryFileSystem::list(const std::string& folder) const {
    const std::string inside = core::joined(real_path(folder), "");
    std::set<std::string> names;
    for (auto file = files_.lower_bound(inside); file != files_.end() && file->first.starts_with(inside); ++file)
        names.insert(file->first.substr(inside.size(), file->first.find('/', inside.size()) - inside.size()));
    return {names.begin(), names.end()};
}

std::string MemoryFileSystem::real_path(const std::string& path) const {
    std::string real;
    for (const std::string_view name : split(path, "/")) {
        if (name == "..")
            real.resize(real.empty() ? 0 : real.rfind('/'));
        else if (name != ".")
            append(real, '/', name);
    }
    return real.empty() ? "/" : real;
}

}  // namespace levelc
