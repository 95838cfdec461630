#include "framework/core/paths.hpp"

namespace levelc::core {

std::string extension_of(std::string_view path) { return lower(file_name_of(path).substr(stem_of(path).size())); }

std::string with_extension(std::string_view path, std::string_view extension) {
    return concat(folder_of(path), stem_of(path), extension);
}

std::string with_forward_slashes(std::string_view path) {
    std::string result(path);
    std::replace(result.begin(), result.end(), '\\', '/');
    return result;
}

std::string_view root_of(std::string_view path) {
#ifdef _WIN32
    if (path.size() >= 3 && path[1] == ':' && path[2] == '/')
        return path.substr(0, 3);
    if (path.starts_with("//")) {
        const std::size_t share = path.find('/', 2);
        const std::size_t end = share == std::string_view::npos ? share : path.find('/', share + 1);
        return end == std::string_view::npos ? path : path.substr(0, end + 1);
    }
#endif
    return path.substr(0, path.starts_with('/') ? 1 : 0);
}

std::string joined(std::string_view folder, std::string_view path) {
    if (is_absolute(path) || folder.empty())
        return std::string(path);
    return concat(folder, folder.ends_with('/') ? "" : "/", path);
}

std::string_view parent_of(std::string_view path) {
    if (path == root_of(path))
        return {};
    return folder_of(path.substr(0, path.size() - (path.ends_with('/') ? 1 : 0)));
}

bool is_within(std::string_view path, std::string_view folder) {
    if (folder.ends_with('/'))
        folder.remove_suffix(1);
    return path.starts_with(folder) && (path.size() == folder.size() || path[folder.size()] == '/');
}

std::string relative_to(std::string_view path, std::string_view folder) {
    if (root_of(path) != root_of(folder))
        return std::string(path);
    const auto wanted = split(path, "/"), here = split(folder, "/");
    auto [down, up] = std::ranges::mismatch(wanted, here);
    std::string relative;
    for (; up != here.end(); ++up)
        relative = joined(relative, "..");
    for (; down != wanted.end(); ++down)
        relative = joined(relative, *down);
    return relative.empty() ? "." : relative;
}

}  // namespace levelc::core
