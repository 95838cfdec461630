#include "framework/core/archived_input.hpp"

#include "framework/core/paths.hpp"

namespace levelc::core {

std::optional<ArchivedInput> archived_input(const std::string& path, const FileSystem& system) {
    if (path.empty() || system.stamp(path).kind != FileKind::missing)
        return std::nullopt;
    for (std::size_t slash = path.find('/', 1); slash != std::string::npos; slash = path.find('/', slash + 1))
        if (std::string archive = path.substr(0, slash);
            !extension_of(archive).empty() && system.stamp(archive).kind == FileKind::file)
            return ArchivedInput{std::move(archive), path.substr(slash + 1)};
    return std::nullopt;
}

std::string place_of_input(const std::string& path, const FileSystem& system) {
    const std::optional<ArchivedInput> archived = archived_input(path, system);
    return archived ? concat(folder_of(archived->archive), file_name_of(archived->member)) : path;
}

}  // namespace levelc::core
