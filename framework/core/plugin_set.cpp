#include "framework/core/plugin_set.hpp"

#include "framework/core/guard.hpp"
#include "framework/core/table_check.hpp"
#include "framework/game/wording.hpp"
#include "framework/passes/pipeline.hpp"

namespace levelc::core {
namespace {

constexpr Option host_options[] = {
    {.key = "plugins",
     .type = OptionType::path_list,
     .help = "Further folders of plugins; only in a profile that is named with --profile"},
    {.key = "passes", .type = OptionType::text_list, .help = "Plugins' passes to run, in this order within each stage"},
};

std::string claims_of(const Plugin& plugin) {
    std::string claims = "\t";
    const auto claim_each = [&](std::string_view kind, std::string_view words) {
        for (const std::string_view word : split(words))
            append(claims, kind, ' ', word, '\t');
    };
    for (const Reader& reader : plugin.readers) {
        claim_each("reader", reader.name);
        claim_each("reads", lower(reader.extensions));
    }
    for (const Writer& writer : plugin.writers) {
        claim_each("writer", writer.name);
        claim_each("writes", lower(writer.extensions));
    }
    for (const ImageSource& source : plugin.image_sources) {
        claim_each("images", source.name);
        claim_each("decodes", lower(source.extensions));
    }
    for (const Interpreter& interpreter : plugin.interpreters)
        claim_each("interprets", lower(interpreter.extensions));
    for (const Pass& pass : plugin.passes)
        claim_each("pass", pass.name);
    for (const Option& option : plugin.options)
        append(claims, "option ", option.key, '\t');
    return claims;
}

std::string exact_claim(std::string_view kind, std::string_view word) { return concat('\t', kind, ' ', word, '\t'); }

/// The first line of an index; one with another was written for other modules, and is ignored.
std::string index_heading() { return concat("levelc plugin index, ABI ", abi_version, '\n'); }

std::string read_index(const std::string& folder, const FileSystem& files) {
    try {
        std::string text = files.read(joined(folder, PluginSet::index_name), 0, max_file_size);
        return text.starts_with(index_heading()) ? text : "";
    } catch (const std::runtime_error&) {
        return "";
    }
}

std::string_view indexed_claims(std::string_view index, std::string_view module_name) {
    const std::size_t line = index.find(concat('\n', module_name, '\t'));
    if (line == std::string_view::npos)
        return {};
    index.remove_prefix(line + 1 + module_name.size());
    return index.substr(0, index.find('\n'));
}

template <class Entry>
Registered<Entry> first_named(const std::vector<Registered<Entry>>& entries, std::string_view name) {
    const auto found = std::ranges::find(entries, name, [](const Registered<Entry>& entry) { return entry->name; });
    return found != entries.end() ? *found : Registered<Entry>();
}

template <class Entry>
std::vector<Registered<Entry>> only_for(std::vector<Registered<Entry>> entries, std::string_view extension) {
    std::erase_if(entries,
                  [&](const Registered<Entry>& entry) { return !has_word(lower(entry->extensions), extension); });
    return entries;
}

Error repeated_name(std::string_view kind, std::string_view name, std::string_view owner) {
    return {
        {},
        "plugin-repeats-name",
        concat("the ", kind, " name ", excerpt(name), " is taken by ", owner, "; rename it, or remove one of the two")};
}

Message skip_warning(const std::string& path, std::string_view kind, const Error& error, std::uint32_t line = 0) {
    return {path, {Severity::warning, {.line = line}, error.code, concat(error.what(), "; ", kind, " skipped")}};
}

}  // namespace

template <class Entry>
std::vector<Registered<Entry>> PluginSet::lookup(std::span<const Entry> Plugin::* table, std::string_view claim) {
    const std::scoped_lock lock(mutex_);
    std::vector<Registered<Entry>> found;
    for (Module& module : modules_) {
        if (!module.has_claim(claim))
            continue;
        open(module);
        if (module.plugin != nullptr)
            for (const Entry& entry : module.plugin->*table)
                found.push_back({&entry, module.path});
    }
    return found;
}

template <class Entry>
std::vector<Registered<Entry>> PluginSet::search(std::span<const Entry> Plugin::* table, std::string_view claim) {
    const std::scoped_lock lock(mutex_);
    std::vector<Registered<Entry>> found = lookup(table, claim);
    return found.empty() && open_scripts() ? lookup(table, claim) : found;
}

template <class Entry>
std::vector<Registered<Entry>> PluginSet::every(std::span<const Entry> Plugin::* table, std::string_view claim) {
    open_scripts();
    return lookup(table, claim);
}

PluginSet::PluginSet(ModuleLoader loader) : loader_(loader) {
    static const Plugin host_table{.options = host_options}, passes_table{.options = passes::options()};
    for (const Plugin* table : {&host_table, &passes_table})
        modules_.push_back({"levelc itself", claims_of(*table), table, true});
}

bool PluginSet::add_folder(const std::string& folder, std::span<const std::string> preferred) {
    const std::scoped_lock lock(mutex_);
    if (loader_.files == nullptr || loader_.files->stamp(folder).kind != FileKind::folder)
        return false;
    if (!folders_.insert(loader_.files->real_path(folder)).second)
        return true;

    const std::string index = read_index(folder, *loader_.files);
    std::vector<Module> first, others, unlisted;
    for (const std::string& name : loader_.files->list(folder)) {
        if (name.starts_with('.') || name == index_name)
            continue;
        if (!name.ends_with(loader_.extension)) {
            other_files_.push_back(joined(folder, name));
            continue;
        }
        Module module{joined(folder, name), std::string(indexed_claims(index, name))};
        const bool is_preferred = std::ranges::any_of(
            preferred, [&](const std::string& format) { return module.has_claim(exact_claim("reader", format)); });
        (module.claims.empty() ? unlisted : is_preferred ? first : others).push_back(std::move(module));
    }
    std::ranges::move(first, std::back_inserter(modules_));
    std::ranges::move(others, std::back_inserter(modules_));
    for (Module& module : unlisted)
        open(modules_.emplace_back(std::move(module)));
    return true;
}

void PluginSet::add_table(std::string name, const Plugin& plugin) {
    const std::scoped_lock lock(mutex_);
    open(modules_.emplace_back(Module{std::move(name)}), &plugin);
}

void PluginSet::open(Module& module, const Plugin* linked) {
    if (std::exchange(module.tried, true))
        return;
    try {
        if (linked == nullptr)  // a module's initialisers run as it loads
            call_plugin(module.path, "this module", [&] { linked = &loader_.load(module.path); });
        adopt(module, *linked);
    } catch (const Error& error) {
        module.claims.clear();
        problems_.push_back(skip_warning(module.path, "module", error));
    }
}

void PluginSet::adopt(Module& module, const Plugin& plugin) {
    check_table(plugin);
    refuse_repeats(module, plugin);
    module.plugin = &plugin;
    module.claims = claims_of(plugin);
}

bool PluginSet::is_script(std::string_view path) {
    const std::scoped_lock lock(mutex_);
    const std::string claim = exact_claim("interprets", extension_of(path));
    return !stem_of(path).empty() &&
           std::ranges::any_of(modules_, [&](const Module& module) { return module.has_claim(claim); });
}

/// A file that is reached by several paths is opened once.
PluginSet::Module& PluginSet::open_script(const std::string& path, const FileSystem& files) {
    for (Module& module : modules_)
        if (module.sources && &module.sources->system() == &files &&
            files.real_path(module.path) == files.real_path(path))
            return module;

    const std::string extension = extension_of(path);
    const auto interpreters = only_for(lookup(&Plugin::interpreters, exact_claim("interprets", extension)), extension);
    const auto sources = std::make_shared<ScriptSources>(files);
    Module& module = modules_.emplace_back(Module{.path = path, .tried = true, .sources = sources});
    try {
        if (interpreters.empty())
            throw Error({}, "script-error", "no plugin runs scripts with this extension");
        const ScriptSource source = [sources](const std::string& wanted) { return sources->text_of(wanted); };
        call_plugin(path, title_of("interpreter", interpreters.front()),
                    [&] { module.table = interpreters.front()->load(path, source); });
        if (module.table)
            adopt(module, *module.table);
    } catch (const ScriptError&) {
        module.fault = std::current_exception();
    } catch (const Error& error) {
        module.fault = std::make_exception_ptr(ScriptError(path, 0, error.code, error.what()));
    }
    return module;
}

void PluginSet::add_script(const std::string& path, const FileSystem& files) {
    const std::scoped_lock lock(mutex_);
    named_scripts_[path] = &open_script(path, files);
}

Registered<Plugin> PluginSet::script(std::string_view path) {
    const std::scoped_lock lock(mutex_);
    const auto named = named_scripts_.find(path);
    if (named == named_scripts_.end())
        return {};
    const Module& module = *named->second;
    if (module.fault)
        std::rethrow_exception(module.fault);
    if (module.plugin == nullptr)
        throw ScriptError(module.path, 0, "script-error", "this script declares no plugin; see --new-script");
    return {module.plugin, module.path};
}

bool PluginSet::open_scripts() {
    const std::scoped_lock lock(mutex_);
    const std::size_t known = modules_.size();
    for (std::string& path : std::exchange(other_files_, {})) {
        if (!is_script(path)) {
            other_files_.push_back(std::move(path));  // its interpreter may yet be added
            continue;
        }
        const std::size_t before = modules_.size();
        const Module& module = open_script(path, *loader_.files);
        try {
            if (module.fault && modules_.size() > before)
                std::rethrow_exception(module.fault);
        } catch (const ScriptError& error) {
            problems_.push_back(skip_warning(error.path, "script", error, error.origin.line));
        }
    }
    return modules_.size() > known;
}

std::vector<Dependency> PluginSet::script_files(const FileSystem& files) {
    const std::scoped_lock lock(mutex_);
    std::vector<Dependency> all;
    for (const Module& module : modules_)
        if (module.sources && &module.sources->system() == &files)
            std::ranges::move(module.sources->dependencies(), std::back_inserter(all));
    return all;
}

/// The earlier module keeps a name. Modules may share an option, as long as they agree on it.
void PluginSet::refuse_repeats(const Module& module, const Plugin& plugin) {
    const auto earlier_claimant = [&](std::string_view kind, std::string_view name) -> Module* {
        const std::string claim = exact_claim(kind, name);
        for (auto other = modules_.begin(); &*other != &module; ++other)
            if (other->has_claim(claim))
                return &*other;
        return nullptr;
    };
    const auto check_names = [&](std::string_view kind, auto entries) {
        std::set<std::string_view> own;
        for (const auto& entry : entries) {
            if (const Module* owner = earlier_claimant(kind, entry.name))
                throw repeated_name(kind, entry.name, owner->path);
            if (!own.insert(entry.name).second)
                throw repeated_name(kind, entry.name, "another entry of this module");
        }
    };
    check_names("reader", plugin.readers);
    check_names("writer", plugin.writers);
    check_names("pass", plugin.passes);
    check_names("images", plugin.image_sources);

    const bool indexed = !module.claims.empty();  // it passed this check when the index was written
    for (const Option& own : indexed ? std::span<const Option>() : plugin.options) {
        const Module* const owner = earlier_claimant("option", own.key);
        const Option* const other = owner != nullptr ? declared_option(own.key) : nullptr;
        if (other != nullptr && (other->type != own.type || other->fallback != own.fallback))
            throw repeated_name("option", own.key, owner->path);
    }
}

Registered<Reader> PluginSet::reader(std::string_view name) {
    return first_named(search(&Plugin::readers, exact_claim("reader", name)), name);
}

Registered<Writer> PluginSet::writer(std::string_view name) {
    return first_named(search(&Plugin::writers, exact_claim("writer", name)), name);
}

Registered<Pass> PluginSet::pass(std::string_view name) {
    return first_named(search(&Plugin::passes, exact_claim("pass", name)), name);
}

const Option* PluginSet::option(std::string_view key) {
    const std::scoped_lock lock(mutex_);
    const Option* const found = declared_option(key);
    // For a key that is none of the modules' sections either, `is_section` opens the scripts.
    return found != nullptr || is_section(key) ? found : declared_option(key);
}

const Option* PluginSet::declared_option(std::string_view key) {
    const std::string claim = exact_claim("option", key);
    for (Module& module : modules_) {
        if (!module.has_claim(claim))
            continue;
        open(module);
        if (module.plugin == nullptr)
            continue;
        const auto declared = module.plugin->options;
        if (const auto found = std::ranges::find(declared, key, &Option::key); found != declared.end())
            return &*found;
    }
    return nullptr;
}

bool PluginSet::is_section(std::string_view name) {
    const std::scoped_lock lock(mutex_);
    const std::string claim = concat("\toption ", name, '.');
    const auto has_options = [&](const Module& module) { return module.has_claim(claim); };
    return std::ranges::any_of(modules_, has_options) || (open_scripts() && std::ranges::any_of(modules_, has_options));
}

std::vector<Registered<Reader>> PluginSet::readers_of(std::string_view extension) {
    return only_for(search(&Plugin::readers, exact_claim("reads", extension)), extension);
}

std::vector<Registered<Writer>> PluginSet::writers_of(std::string_view extension) {
    return only_for(search(&Plugin::writers, exact_claim("writes", extension)), extension);
}

Registered<Reader> PluginSet::reader_of(std::string_view extension, std::string_view name) {
    const std::scoped_lock lock(mutex_);
    const std::string named = exact_claim("reader", name), reads = exact_claim("reads", extension);
    if (std::ranges::none_of(modules_,
                             [&](const Module& module) { return module.has_claim(named) && module.has_claim(reads); }))
        return {};
    return first_named(only_for(lookup(&Plugin::readers, named), extension), name);
}

const ImageSource* PluginSet::image_source_of(std::string_view extension) {
    const auto sources = only_for(lookup(&Plugin::image_sources, exact_claim("decodes", extension)), extension);
    return sources.empty() ? nullptr : sources.front().entry;
}

std::vector<Registered<Reader>> PluginSet::readers() { return every(&Plugin::readers); }
std::vector<Registered<Writer>> PluginSet::writers() { return every(&Plugin::writers); }
std::vector<Registered<Pass>> PluginSet::passes() { return every(&Plugin::passes); }
std::vector<Registered<ImageSource>> PluginSet::image_sources() { return lookup(&Plugin::image_sources, "\timages "); }
std::vector<Registered<Option>> PluginSet::options() { return every(&Plugin::options, "\toption "); }

std::string PluginSet::index_text() {
    const std::scoped_lock lock(mutex_);
    std::string text = index_heading();
    for (Module& module : modules_) {
        open(module);
        if (module.plugin != nullptr && module.path.ends_with(loader_.extension))
            append(text, file_name_of(module.path), module.claims, '\n');
    }
    return text;
}

std::vector<Message> PluginSet::take_problems() {
    const std::scoped_lock lock(mutex_);
    return std::exchange(problems_, {});
}

bool PluginSet::has_refused() {
    const std::scoped_lock lock(mutex_);
    return std::ranges::any_of(modules_, [](const Module& module) {
        return module.sources ? module.fault != nullptr : module.tried && module.plugin == nullptr;
    });
}

}  // namespace levelc::core
