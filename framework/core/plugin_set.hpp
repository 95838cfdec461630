// The plugins at hand, loaded when a run first needs them.
#pragma once

#include "framework/core/messages.hpp"
#include "framework/core/script_sources.hpp"

#include <levelc/registry.hpp>

#include <mutex>

namespace levelc::core {

/// An entry of a plugin's table, and the module that it came from.
template <class Entry>
struct Registered {
    const Entry* entry = nullptr;
    std::string_view module{};

    const Entry* operator->() const { return entry; }
    explicit operator bool() const { return entry != nullptr; }
};

/// Safe to share between threads. Results come in the order in which the modules were added.
///
/// Only running a script tells what it offers. So the scripts of a folder are opened when a lookup finds nothing else,
/// and a run that does without them never loads their interpreter.
class PluginSet {
public:
    /// A folder's index says what each of its modules offers, so that they need not be opened to find out.
    static constexpr std::string_view index_name = "index.txt";

    /// Starts with the options of the host and of the built-in passes.
    explicit PluginSet(ModuleLoader loader = {});

    /// Opens at once the modules that no index lists. A folder is added only once. False if it does not exist.
    /// Modules with a `preferred` reader go first, so that a run which can do without the others never opens them.
    bool add_folder(const std::string& folder, std::span<const std::string> preferred = {});
    /// A table that is linked into the program.
    void add_table(std::string name, const Plugin& plugin);

    /// Whether some module is the interpreter for this file's extension. It opens none.
    bool is_script(std::string_view path);
    /// A script that the user has named. `script` tells what is wrong with it, if anything.
    void add_script(const std::string& path, const FileSystem& files);
    /// The table of a script that was added by this path; otherwise nothing. Throws the script's Error.
    Registered<Plugin> script(std::string_view path);
    /// Opens the scripts of the folders. False if none was left to open.
    bool open_scripts();
    /// What has been read from `files` for scripts, or looked for there.
    std::vector<Dependency> script_files(const FileSystem& files);

    Registered<Reader> reader(std::string_view name);
    Registered<Writer> writer(std::string_view name);
    Registered<Pass> pass(std::string_view name);
    const Option* option(std::string_view key);
    /// Whether some option's key starts with `name` and a dot.
    bool is_section(std::string_view name);

    /// `extension` is in lower case, with its dot.
    std::vector<Registered<Reader>> readers_of(std::string_view extension);
    std::vector<Registered<Writer>> writers_of(std::string_view extension);
    /// Opens the named reader's module only if it is for this extension.
    Registered<Reader> reader_of(std::string_view extension, std::string_view name);
    const ImageSource* image_source_of(std::string_view extension);

    /// These open every module, or for image sources and options, every one that has any.
    std::vector<Registered<Reader>> readers();
    std::vector<Registered<Writer>> writers();
    std::vector<Registered<Pass>> passes();
    std::vector<Registered<ImageSource>> image_sources();
    std::vector<Registered<Option>> options();
    std::string index_text();

    /// A warning for each module that was turned away since the last call.
    std::vector<Message> take_problems();
    /// Whether any module was ever turned away.
    bool has_refused();

    /// Ends in a slash; empty if none is set.
    const std::string& data_folder() const { return data_folder_; }
    void set_data_folder(const std::string& folder) { data_folder_ = joined(folder, ""); }
    /// Where the modules and the data are; null without a loader.
    const FileSystem* installed_files() const { return loader_.files; }

private:
    struct Module {
        std::string path;
        std::string claims{};  // "\treader lun\treads .lun\t": from the index, then from the table
        const Plugin* plugin = nullptr;
        bool tried = false;

        // Of a script.
        std::shared_ptr<ScriptSources> sources{};
        std::shared_ptr<const Plugin> table{};
        std::exception_ptr fault{};

        bool has_claim(std::string_view claim) const { return claims.find(claim) != std::string::npos; }
    };

    template <class Entry>
    std::vector<Registered<Entry>> lookup(std::span<const Entry> Plugin::* table, std::string_view claim = {});
    /// As `lookup`, but if there are none, it tries the scripts too.
    template <class Entry>
    std::vector<Registered<Entry>> search(std::span<const Entry> Plugin::* table, std::string_view claim);
    /// All entries, the scripts' among them.
    template <class Entry>
    std::vector<Registered<Entry>> every(std::span<const Entry> Plugin::* table, std::string_view claim = {});
    const Option* declared_option(std::string_view key);
    void open(Module& module, const Plugin* linked = nullptr);
    Module& open_script(const std::string& path, const FileSystem& files);
    void adopt(Module& module, const Plugin& plugin);
    void refuse_repeats(const Module& module, const Plugin& plugin);

    ModuleLoader loader_;
    std::string data_folder_;
    std::recursive_mutex mutex_;
    std::deque<Module> modules_;
    std::set<std::string> folders_;         // real paths
    std::vector<std::string> other_files_;  // of the folders: no modules, but perhaps scripts
    std::map<std::string, Module*, std::less<>> named_scripts_;
    std::vector<Message> problems_;
};

template <class Entry>
std::vector<std::string_view> names_of(const std::vector<Registered<Entry>>& entries) {
    std::vector<std::string_view> names;
    names.reserve(entries.size());
    for (const Registered<Entry>& entry : entries)
        names.push_back(entry->name);
    return names;
}

/// "the reader x of lib/x.so"
template <class Entry>
std::string title_of(std::string_view kind, const Registered<Entry>& registered) {
    return concat("the ", kind, ' ', registered->name, " of ", registered.module);
}

}  // namespace levelc::core
