#include "framework/core/profile/profile.hpp"

#include "framework/core/builtin/builtin.hpp"
#include "framework/core/guard.hpp"
#include "framework/core/profile/option_values.hpp"
#include "framework/core/yaml/yaml.hpp"

namespace levelc::core {
namespace {

constexpr std::string_view builtin_folder = "profiles/";

/// A draft is of the project's own level, with its textures and classes, so it does not replace the profile found.
constexpr std::string_view draft_profile = "draft";

bool is_builtin(std::string_view name) { return std::ranges::count(builtin_documents_in(builtin_folder), name) > 0; }

std::string no_such_profile(std::string_view name) {
    return concat("there is no profile ", excerpt(name), "; name a file, or ",
                  listed(builtin_documents_in(builtin_folder)));
}

/// The nearest levelc.yaml beside or above the input; empty if there is none.
std::string find_profile(std::string_view input, Files& files) {
    const std::string_view home = folder_of(input);
    if (const std::string beside = concat(home, found_profile_name); files.exists(beside))
        return beside;
    const FileSystem& system = files.system();
    const std::string real_home = system.real_path(std::string(home));
    for (std::string_view folder = parent_of(real_home); !folder.empty(); folder = parent_of(folder)) {
        const std::string above = concat(folder, found_profile_name);
        if (system.stamp(above).kind == FileKind::file)
            return is_absolute(input) ? above : relative_to(above, system.real_path(""));
        files.exists(above);  // so that --watch notices when one appears
    }
    return "";
}

/// Lays profiles and settings over one another.
class ProfileLoader {
public:
    ProfileLoader(PluginSet& plugins, Files& files, Diagnostics& diagnostics, bool is_users_word)
        : plugins_(plugins), files_(files), diagnostics_(diagnostics), is_users_word_(is_users_word) {}

    void apply_profile(const std::string& name, std::string_view folder, SourcePos named_at) {
        if (is_builtin(name))
            return apply_document(
                *builtin_document(concat(builtin_folder, name), files_.add_text("profile " + name, "").id), "");
        const std::string path = joined(folder, name);
        if (is_users_word_)
            files_.vouch_for(path);
        enter_file(name, path, named_at);
        apply_file(files_.open(path, named_at));
    }

    void apply_file(const File& file) { apply_document(parse_yaml(file), folder_of(file.path)); }

    /// All that is applied from now on is the user's word.
    void trust_what_follows() { is_users_word_ = true; }

    void apply_document(Value root, std::string_view folder) {
        if (root.kind != Value::Kind::map && root.kind != Value::Kind::empty)
            throw Error(root.origin, "bad-profile",
                        "a profile is a map of keys and values, such as \"extends: solid\"");

        // Plugins come first, since they declare keys, and then the base, wherever in the file they stand.
        std::optional<Value> folders = take_item(root, "plugins");
        if (folders && !is_users_word_ && (!folders->items.empty() || !folders->text.empty())) {
            diagnostics_.warn(
                folders->origin, "plugins-not-loaded",
                "a profile that was only found cannot load plugins; name it with --profile if you trust it");
            folders.reset();
        }
        if (folders)
            add_plugins(std::move(*folders), folder);
        if (std::optional<Value> base = take_item(root, "extends"); base && base->kind != Value::Kind::empty) {
            const Value base_name = checked_value({.key = "extends", .type = OptionType::path}, *base, "");
            apply_profile(base_name.text, folder, base->origin);
        }
        for (Value& item : root.items)
            apply_item("", std::move(item), folder);
    }

    /// KEY=VALUE, where KEY may reach into a tree.
    void apply_setting(std::string_view setting, SourcePos origin) {
        const std::size_t equals = setting.find('=');
        if (equals == std::string::npos)
            throw Error(origin, "bad-setting", "a setting has the form KEY=VALUE");
        const std::string key(trimmed(setting.substr(0, equals)));
        const std::string_view text = trimmed(setting.substr(equals + 1));
        if (key == "extends")
            throw Error(origin, "bad-setting", "only a profile can extend another; use --profile");

        const Option* const option = option_holding(key);
        if (option != nullptr && option->type == OptionType::text_list && !text.starts_with('[') &&
            text.find(',') != std::string_view::npos)
            throw Error(origin, "bad-setting", concat("a list needs brackets, as in '", key, "=[", text, "]'"));
        const bool is_yaml = option == nullptr
                                 ? plugins_.is_section(key)
                                 : option->type == OptionType::tree || (is_list(*option) && text.starts_with('['));
        Value value{.kind = text.empty() ? Value::Kind::empty : Value::Kind::scalar, .text = std::string(text)};
        if (is_yaml)
            value = parse_yaml({origin.file, "", text});
        else if (text.empty() && option != nullptr &&
                 (option->type == OptionType::text || option->type == OptionType::path))
            value.kind = Value::Kind::scalar;
        value.key = key;
        value.origin = origin;
        if (key == "plugins")
            add_plugins(std::move(value), "");
        else
            apply_item("", std::move(value), "");
    }

    void put_first(std::string_view key, std::span<const std::string> paths, const std::string& flag) {
        const SourcePos origin{files_.add_text(flag, "").id};
        Value& list = values_[std::string(key)];
        list.kind = Value::Kind::list;
        for (std::size_t i = paths.size(); i-- > 0;)
            list.items.insert(list.items.begin(), {.kind = Value::Kind::scalar, .text = paths[i], .origin = origin});
        for (const std::string& path : paths)
            files_.vouch_for(path);
    }

    /// Runs the checks that need the merged values.
    void check() const {
        for (const auto& [key, value] : values_) {
            const Option* const option = plugins_.option(key);
            if (option != nullptr && option->check != nullptr)
                run_check(*option, value);
        }
        if (const auto passes = values_.find("passes"); passes != values_.end())
            for (const Value& name : passes->second.items)
                if (!plugins_.pass(name.text))
                    throw Error(
                        name.origin, "unknown-pass",
                        concat("no plugin has a pass ", excerpt(name.text), "; --list-formats shows those at hand"));
    }

    decltype(Profile::values) take_values() { return std::move(values_); }

private:
    static std::optional<Value> take_item(Value& map, std::string_view key) {
        const auto found = std::ranges::find(map.items, key, &Value::key);
        if (found == map.items.end())
            return std::nullopt;
        Value item = std::move(*found);
        map.items.erase(found);
        return item;
    }

    void run_check(const Option& option, const Value& value) const {
        try {
            call_plugin(files_.path_of(value.origin.file), concat("the check of ", option.key),
                        [&] { option.check(value); });
        } catch (const Error& error) {
            throw Error(error.origin.file != 0 ? error.origin : value.origin, error.code, error.what());
        }
    }

    void vouch_for_paths(const Value& paths) {
        if (!paths.text.empty())
            files_.vouch_for(paths.text);
        for (const Value& path : paths.items)
            vouch_for_paths(path);
    }

    void enter_file(const std::string& name, const std::string& path, SourcePos named_at) {
        if (named_at.file != 0 && !files_.exists(path))
            throw Error(named_at, "no-profile", no_such_profile(name));
        std::string real_path = files_.system().real_path(path);
        if (std::ranges::count(chain_, real_path) > 0)
            throw Error(named_at, "profile-cycle", concat("extending ", excerpt(name), " leads back to this profile"));
        if (chain_.size() == max_profile_chain)
            throw Error(named_at, "profile-limit",
                        concat("the chain of extends passes the limit of ", max_profile_chain, " files"));
        chain_.push_back(std::move(real_path));
    }

    void add_plugins(Value folders, std::string_view folder) {
        Value& all = values_["plugins"];
        all.kind = Value::Kind::list;
        const Value checked = checked_value(*plugins_.option("plugins"), std::move(folders), folder);
        for (const Value& item : checked.items) {
            if (!plugins_.add_folder(item.text))
                throw Error(item.origin, "no-plugin-folder", concat("there is no plugin folder ", excerpt(item.text)));
            all.items.push_back(item);
        }
    }

    /// The option with this key, or the tree that the key reaches into.
    const Option* option_holding(std::string_view key) {
        if (const Option* const option = plugins_.option(key))
            return option;
        const auto names = split(key, ".");
        for (std::size_t i = 0; i + 1 < names.size() && names.size() <= max_yaml_depth; ++i) {
            const Option* const outer = plugins_.option(std::string_view(key.begin(), names[i].end()));
            if (outer != nullptr && outer->type == OptionType::tree)
                return outer;
        }
        return nullptr;
    }

    void apply_item(const std::string& section, Value item, std::string_view folder) {
        const std::string key = section + item.key;
        if (const Option* const option = option_holding(key)) {
            for (auto inner = split(std::string_view(key).substr(option->key.size()), "."); !inner.empty();
                 inner.pop_back()) {
                item.key = inner.back();
                item = {.kind = Value::Kind::map, .items = {item}, .origin = item.origin};
            }
            Value value = checked_value(*option, std::move(item), folder);
            if (is_users_word_ && (option->type == OptionType::path || option->type == OptionType::path_list))
                vouch_for_paths(value);
            Value& base = values_.try_emplace(std::string(option->key), default_value(*option)).first->second;
            merge_option(*option, base, std::move(value));
        } else if (!plugins_.is_section(key)) {
            throw Error(item.origin, "unknown-key",
                        concat("unknown key ", excerpt(key), "; the nearest is ", nearest_keys(key)));
        } else if (item.kind == Value::Kind::map || item.kind == Value::Kind::empty) {
            for (Value& inner : item.items)
                apply_item(key + '.', std::move(inner), folder);
        } else {
            throw Error(item.origin, "bad-option",
                        concat(key, " is a section; set a key in it, such as ", first_key_in(key)));
        }
    }

    /// In quotes. Every key with the right name in another section counts as nearest.
    std::string nearest_keys(std::string_view key) {
        const auto last_name = [](std::string_view text) { return text.substr(text.rfind('.') + 1); };
        std::vector<std::string_view> keys = {"extends"};
        std::set<std::string> namesakes;  // several plugins may declare one key
        for (const Registered<Option>& option : plugins_.options()) {
            keys.push_back(option->key);
            keys.push_back(option->key.substr(0, option->key.find('.')));
            if (last_name(option->key) == last_name(key))
                namesakes.insert(excerpt(option->key));
        }
        if (namesakes.empty())
            return excerpt(nearest_word(key, keys));
        return listed(std::vector<std::string_view>(namesakes.begin(), namesakes.end()));
    }

    std::string_view first_key_in(const std::string& section) {
        for (const Registered<Option>& option : plugins_.options())
            if (option->key.starts_with(section + '.'))
                return option->key;
        return {};
    }

    PluginSet& plugins_;
    Files& files_;
    Diagnostics& diagnostics_;
    bool is_users_word_;
    std::vector<std::string> chain_;
    decltype(Profile::values) values_;
};

}  // namespace

Profile load_profile(const ProfileRequest& request, std::string_view input, PluginSet& plugins, Files& files,
                     Diagnostics& diagnostics) {
    const bool is_draft = request.name == draft_profile, named = !request.name.empty() && !is_draft;
    std::string name = named ? request.name : find_profile(input, files);
    files.trust().set_project(input, named ? "" : name);
    for (const std::string& path : request.allowed_paths)
        files.trust().allow(path);
    if (name.empty())
        name = default_profile;
    if (!is_builtin(name) && !files.exists(name) && files.system().stamp(name).kind == FileKind::missing)
        throw UsageError({files.add_text("--profile", "").id}, "no-profile", no_such_profile(name));

    ProfileLoader loader(plugins, files, diagnostics, named);
    loader.apply_profile(name, "", {});
    loader.trust_what_follows();
    if (is_draft) {
        loader.apply_profile(request.name, "", {});
        name = name == default_profile ? request.name : concat(request.name, " over ", name);
    }
    try {
        for (const std::string& setting : request.settings)
            loader.apply_setting(setting, {files.add_text("--set " + setting, "").id});
        if (!request.texture_paths.empty())
            loader.put_first("textures.paths", request.texture_paths, "--textures");
        loader.check();
    } catch (const Error& error) {
        if (files.path_of(error.origin.file).starts_with("--set "))
            throw UsageError({error.origin.file}, error.code, error.what());
        throw;
    }
    return {name, loader.take_values()};
}

Profile parse_profile(const File& file, PluginSet& plugins, Files& files, Diagnostics& diagnostics) {
    ProfileLoader loader(plugins, files, diagnostics, false);
    loader.apply_file(file);
    loader.check();
    return {std::string(file.path), loader.take_values()};
}

}  // namespace levelc::core
