#include "framework/core/format_choice.hpp"

#include "framework/core/guard.hpp"
#include "framework/game/wording.hpp"

#include <levelc/encoding.hpp>

namespace levelc::core {
namespace {

using namespace std::string_view_literals;

/// Other kinds are levels too to those who made them, so the kind "level" needs a further word.
std::string kinds_in_words(std::string_view kinds) {
    std::vector<std::string_view> words = split(kinds);
    std::ranges::replace(words, "level"sv, "3D level"sv);
    return concat(listed(words), " data");
}

void refuse_empty(const File& file) {
    std::string storage;
    if (file.bytes.size() <= 256 && file.bytes.find('\0') == std::string_view::npos &&
        trimmed(plain_text(file.bytes, storage)).empty())
        throw Error({file.id}, "empty-file", "the file is empty");
}

void refuse_if_mistaken(const Registered<Reader>& reader, const File& file) {
    std::string_view verdict;
    if (reader->explain_mistake != nullptr)
        call_plugin(file.path, title_of("reader", reader), [&] { verdict = reader->explain_mistake(file.bytes); },
                    {file.id});
    if (!verdict.empty())
        throw Error({file.id}, "wrong-format", std::string(verdict));
}

template <class Entry>
std::vector<Registered<Entry>> preferred_first(std::vector<Registered<Entry>> entries, Preferences preferred) {
    std::ranges::stable_sort(entries, {},
                             [&](const Registered<Entry>& entry) { return std::ranges::find(preferred, entry->name); });
    return entries;
}

bool is_recognized_by(const Registered<Reader>& reader, const File& file) {
    bool recognized = false;
    if (file.bytes.empty() || reader->recognizes == nullptr)
        return false;
    try {
        call_plugin(file.path, title_of("reader", reader), [&] { recognized = reader->recognizes(file.bytes); },
                    {file.id});
    } catch (const Error& error) {
        if (is_fatal(error))
            throw;
    }
    return recognized;
}

template <class Entry>
UsageError no_such_format(std::string_view kind, std::string_view name, const std::vector<Registered<Entry>>& all) {
    std::vector<std::string_view> names = names_of(all);
    std::ranges::sort(names);
    const std::string choices = all.empty() ? "no plugin with one is installed" : "choose " + listed(names);
    return {{}, "unknown-format", concat("there is no ", kind, ' ', excerpt(name), "; ", choices)};
}

template <class Entry>
Registered<Entry> entry_of_script(std::string_view kind, const Registered<Plugin>& script,
                                  std::span<const Entry> entries, std::string_view path) {
    if (entries.empty())
        throw UsageError({}, "unknown-format", concat("the script ", script.module, " has no ", kind));
    const auto suited = std::ranges::find_if(
        entries, [&](const Entry& entry) { return has_word(lower(entry.extensions), extension_of(path)); });
    return {suited != entries.end() ? &*suited : &entries.front(), script.module};
}

std::string why_no_reader(const std::string& extension, PluginSet& plugins) {
    if (extension == ".yaml" || extension == ".yml")
        return "this is no level; give a profile with --profile";
    if (!extension.empty() && !plugins.writers_of(extension).empty())
        return concat("levelc writes ", extension, " files but does not read them");
    return "no reader knows this file's content or extension; name one with --from (see --list-formats)";
}

}  // namespace

Registered<Reader> choose_reader(const File& file, PluginSet& plugins, Preferences preferred) {
    const std::string extension = extension_of(file.path);
    for (const std::string& name : preferred)  // the usual case, with no other module opened
        if (const Registered<Reader> reader = plugins.reader_of(extension, name);
            reader && is_recognized_by(reader, file))
            return reader;

    std::vector<Registered<Reader>> by_extension;
    do {
        by_extension = preferred_first(plugins.readers_of(extension), preferred);
        for (const Registered<Reader>& reader : by_extension)
            if (is_recognized_by(reader, file))
                return reader;
    } while (plugins.open_scripts());  // one of them may read an extension that a module reads too
    for (const Registered<Reader>& reader : by_extension)
        if (!file.bytes.empty() && reader->recognizes == nullptr)
            return reader;

    refuse_empty(file);
    const auto all = preferred_first(plugins.readers(), preferred);
    for (const Registered<Reader>& reader : all)
        refuse_if_mistaken(reader, file);
    for (const Registered<Reader>& reader : all)
        if (is_recognized_by(reader, file))
            return reader;
    if (!by_extension.empty())
        return by_extension.front();  // it will say where the file goes wrong
    throw Error({file.id}, "unknown-format", why_no_reader(extension, plugins));
}

bool is_readable_format(const File& file, PluginSet& plugins) {
    return !plugins.readers_of(extension_of(file.path)).empty() ||
           std::ranges::any_of(plugins.readers(), [&](const auto& reader) { return is_recognized_by(reader, file); });
}

std::string file_to_read(const std::string& input, const FileSystem& system, PluginSet& plugins) {
    if (system.stamp(input).kind != FileKind::folder)
        return input;
    const std::vector<std::string> names = system.list(input);
    for (const Registered<Reader>& reader : plugins.readers())
        for (const std::string& name : names)
            if (equal_ignoring_case(name, reader->folder_index))
                return joined(input, name);
    return input;
}

Registered<Reader> named_reader(std::string_view name, PluginSet& plugins, std::string_view path) {
    if (const Registered<Plugin> script = plugins.script(name))
        return entry_of_script("reader", script, script->readers, path);
    if (const Registered<Reader> reader = plugins.reader(name))
        return reader;
    throw no_such_format("reader", name, plugins.readers());
}

Registered<Writer> named_writer(std::string_view name, PluginSet& plugins, Preferences preferred,
                                std::string_view path) {
    if (const Registered<Plugin> script = plugins.script(name))
        return entry_of_script("writer", script, script->writers, path);
    if (const Registered<Writer> writer = plugins.writer(name))
        return writer;
    const std::string extension = concat(name.starts_with('.') ? "" : ".", lower(name));
    if (const auto writers = preferred_first(plugins.writers_of(extension), preferred); !writers.empty())
        return writers.front();
    throw no_such_format("writer", name, plugins.writers());
}

Registered<Writer> choose_writer(std::string_view path, PluginSet& plugins, Preferences preferred) {
    const std::string extension = extension_of(path);
    if (extension.empty())
        return named_writer(preferred.empty() ? "" : preferred.front(), plugins, preferred);
    const auto writers = preferred_first(plugins.writers_of(extension), preferred);
    if (writers.empty())
        throw UsageError(
            {}, "unknown-format",
            concat("no writer makes ", excerpt(extension), " files; name one with --to (see --list-formats)"));
    return writers.front();
}

std::string_view default_extension(const Writer& writer) {
    const auto extensions = split(writer.extensions);
    return extensions.empty() ? std::string_view() : extensions.front();
}

void require_match(const Scene& scene, const Writer& writer, const Needs& needs, PluginSet& plugins) {
    const bool only_polygons = scene.brushes.empty() && !scene.mesh.polygons.empty();
    const auto takes_kind = [&](const Writer& other) { return has_word(other.kinds, scene.kind); };
    if (takes_kind(writer) && !(needs.brushes && only_polygons))
        return;

    auto others = plugins.writers();
    std::erase_if(others, [&](const Registered<Writer>& other) {
        return other.entry == &writer || !takes_kind(*other.entry) || (other->needs.brushes && only_polygons);
    });
    const std::string reason = takes_kind(writer) ? std::string("needs brushes, and this level has only polygons")
                                                  : concat("takes ", kinds_in_words(writer.kinds), ", and this is ",
                                                           kinds_in_words(scene.kind));
    throw Error(
        {}, "formats-do-not-meet",
        concat("the writer ", writer.name, ' ', reason, others.empty() ? "" : "; use --to ", listed(names_of(others))));
}

}  // namespace levelc::core
