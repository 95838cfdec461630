// Opens one plugin module, and checks that it can be trusted with a call.
#include "framework/core/files.hpp"
#include "framework/native/library.hpp"
#include "framework/native/system.hpp"

#include <levelc/native.hpp>

#include <list>
#include <mutex>
#include <system_error>

namespace levelc {
namespace {

constexpr std::string_view rebuild_advice = "rebuild it against this levelc's SDK";

/// Never unloaded: exceptions, deleters and views of a module's literals outlive every call into it.
const boost::dll::shared_library& keep_loaded(const std::string& path) {
    static std::mutex mutex;
    static auto* const libraries = new std::list<boost::dll::shared_library>;
    const std::scoped_lock lock(mutex);
    return libraries->emplace_back(os::load_library(path));
}

/// The system loader's own words, out of Boost's wrapping.
std::string_view loader_reason(std::string_view text, const std::string& path) {
    const std::size_t start = text.find("dlerror: "), end = text.rfind(')');
    if (start == std::string_view::npos || end == std::string_view::npos || end < start)
        return text;
    text = text.substr(0, end).substr(text.find(' ', start) + 1);
    return text.starts_with(path + ": ") ? text.substr(path.size() + 2) : text;
}

const boost::dll::shared_library& open_module(const std::string& path) {
    std::string reason = "the file is cut short";
    try {
        if (!os::is_truncated_module(path))
            return keep_loaded(path);
    } catch (const std::exception& error) {
        reason = loader_reason(error.what(), path);
    }
    throw Error({}, "plugin-not-loadable",
                concat("cannot load this module (", reason, "); remove it, or ", rebuild_advice));
}

template <class Type>
const Type& exported(const boost::dll::shared_library& library, const char* symbol) {
    if (!library.has(symbol))
        throw Error({}, "plugin-lacks-symbol",
                    concat("this module does not export ", symbol, "; remove it, or add LEVELC_PLUGIN(...) and ",
                           rebuild_advice));
    return library.get<const Type>(symbol);
}

/// Whether another module in the folder needs this one. Every system stores the names of the libraries that a module
/// needs as plain strings, each between two NULs.
bool is_needed_by_a_neighbour(const std::string& path) {
    const std::string folder(folder_of(path)), stored_name = concat('\0', lower(file_name_of(path)), '\0');
    return std::ranges::any_of(disk_file_system().list(folder), [&](const std::string& name) {
        try {
            return name != file_name_of(path) && name.ends_with(LEVELC_MODULE_EXTENSION) &&
                   lower(os::read_file(folder + name, core::max_file_size)).find(stored_name) != std::string::npos;
        } catch (const std::system_error&) {
            return false;  // that module gets a warning of its own
        }
    });
}

const Plugin& load_module(const std::string& path) {
    const boost::dll::shared_library& library = open_module(path);
    // A plugin's own library has a module's extension too, and offers nothing.
    static const Plugin nothing{};
    if (!library.has("levelc_abi") && is_needed_by_a_neighbour(path))
        return nothing;
    if (const auto abi = exported<std::uint32_t>(library, "levelc_abi"); abi != abi_version)
        throw Error({}, "plugin-abi",
                    concat("this module was built for plugin ABI ", abi, ", and this levelc has ABI ", abi_version,
                           "; ", rebuild_advice));
    if (const std::string_view tag = &exported<char>(library, "levelc_toolchain"); tag != LEVELC_TOOLCHAIN)
        throw Error({}, "plugin-toolchain",
                    concat("this module was built with ", excerpt(tag), ", and levelc with ", excerpt(LEVELC_TOOLCHAIN),
                           "; rebuild it with the same standard library"));
    return exported<Plugin>(library, "levelc_plugin");
}

}  // namespace

ModuleLoader native_module_loader() { return {&disk_file_system(), LEVELC_MODULE_EXTENSION, load_module}; }

}  // namespace levelc
