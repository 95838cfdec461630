// The plugins that conversions may use.
#pragma once

#include <levelc/file_system.hpp>
#include <levelc/plugin.hpp>
#include <levelc/result.hpp>

#include <memory>

namespace levelc {

namespace core {
class PluginSet;
}

/// How modules get into the process. <levelc/native.hpp> has one for the running system.
struct ModuleLoader {
    const FileSystem* files = nullptr;  // that holds the modules and the data folder
    std::string_view extension{};       // of a module's file, with its dot
    /// The table must stay valid until the process ends. Throws Error with the reason and the remedy.
    const Plugin& (*load)(const std::string& path) = nullptr;
};

/// Once it is set up, any number of conversions may share it, also at once.
class Registry {
public:
    /// Without a loader, it takes only plugins that are linked in.
    explicit Registry(ModuleLoader loader = {});
    ~Registry();
    Registry(Registry&& other) noexcept;
    Registry& operator=(Registry&& other) noexcept;

    /// A table that is linked into the program. It must outlive the registry.
    void add(std::string name, const Plugin& plugin);

    /// A script, for which some module of the registry must be the Interpreter. It is read from `files`, which must
    /// outlive the registry. Throws Error if it is no plugin, and ScriptError if it has a fault.
    void add_script(const std::string& path, const FileSystem& files);

    /// The modules and scripts of a folder, each opened when a conversion first needs it; a module that the folder's
    /// index lacks is opened at once. Those with a `preferred` reader are asked first. False if there is no such
    /// folder.
    bool add_folder(const std::string& folder, std::span<const std::string> preferred = {});

    /// The modules and the data of the levelc that is installed under `prefix`. False if it has no modules.
    bool add_installation(const std::string& prefix, std::span<const std::string> preferred = {});

    /// Where plugins find their read-only data, such as the DS viewer: PREFIX/share/levelc.
    void set_data_folder(const std::string& folder);

    /// A warning for each plugin that was turned away since the last call or conversion.
    std::vector<Message> take_problems();

    /// For levelc's own commands; not covered by the promise of compatibility.
    core::PluginSet& plugins() { return *plugins_; }

private:
    std::unique_ptr<core::PluginSet> plugins_;
};

/// Adds the plugins that CMake's levelc_link_plugins() put into this program, which also defines this function.
void add_linked_plugins(Registry& registry);

}  // namespace levelc
