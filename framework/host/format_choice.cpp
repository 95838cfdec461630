#include "framework/host/format_choice.hpp"

#include <levelc/encoding.hpp>

namespace levelc::host {
namespace {

using namespace std::string_view_literals;

/// Files that people mistake for a level's source.
struct Lookalike {
    std::size_t offset;
    std::string_view start, what;
};

constexpr std::string_view compiled_level = "a compiled .bsp level; give the .map that it was built from";
constexpr std::string_view source_engine_map = "a Source engine .vmf, which levelc does not read; export it as a .map";

constexpr Lookalike lookalikes[] = {
    {0, "\x1C\0\0\0"sv, compiled_level},
    {0, "\x1D\0\0\0"sv, compiled_level},
    {0, "\x1E\0\0\0"sv, compiled_level},
    {0, "BSP2", compiled_level},
    {0, "2PSB", compiled_level},
    {0, "IBSP", compiled_level},
    {0, "QBSP", compiled_level},
    {0, "RBSP", compiled_level},
    {0, "VBSP", compiled_level},
    {0, "versioninfo", source_engine_map},
    {4, "RMF", "a Hammer .rmf, which levelc does not read; export it as a .map"},
    {0, "JHMF", "a J.A.C.K. .jmf, which levelc does not read; export it as a .map"},
    {0, "WAD2", "a texture archive; give it with --textures"},
    {0, "WAD3", "a texture archive; give it with --textures"},
    {0, "\x89PNG", "a PNG image; give its folder with --textures"},
    {0, "/*QUAKED", "a QuakeEd .def, which levelc does not read; use the game's .fgd or .ent"},
    {0, "\xFF\xFE\0\0"sv, "UTF-32 text; save it as UTF-8"},
    {0, "\0\0\xFE\xFF"sv, "UTF-32 text; save it as UTF-8"},
    {0, "PACK", "a .pak archive; unpack it first"},
    {0, "PK\x03\x04", "a ZIP archive; unpack it first"},
    {0, "\x1F\x8B\x08", "a gzip file; unpack it first"},
    {0, "version https://git-lfs", "a Git LFS pointer; fetch the real file with git lfs pull"},
};

/// Other kinds are levels too to those who made them, so the kind "level" needs a further word.
std::string kinds_in_words(std::string_view kinds) {
    std::vector<std::string_view> words = split(kinds);
    std::ranges::replace(words, "level"sv, "3D level"sv);
    return concat(listed(words), " data");
}

void refuse_lookalike(const File& file) {
    std::string storage;
    const std::string_view text = trimmed(plain_text(file.bytes.substr(0, 256), storage));
    if (text.empty() && file.bytes.size() <= 256 && file.bytes.find('\0') == std::string_view::npos)
        throw Error({file.id}, "empty-file", "the file is empty");
    for (const Lookalike& other : lookalikes)
        for (const std::string_view bytes : {file.bytes, text})
            if (bytes.size() > other.offset && bytes.substr(other.offset).starts_with(other.start))
                throw Error({file.id}, "wrong-format", concat("this is ", other.what));
}

template <class Entry>
std::vector<Offer<Entry>> preferred_first(std::vector<Offer<Entry>> offers, Preferences preferred) {
    std::ranges::stable_sort(offers, {},
                             [&](const Offer<Entry>& offer) { return std::ranges::find(preferred, offer->name); });
    return offers;
}

bool is_recognized_by(const Offer<Reader>& reader, const File& file) {
    const std::string who = concat("the reader ", reader->name, " of ", reader.module);
    const os::CrashNote note(concat(file.path, ": error: ", who, " crashed [plugin-crashed]\n"));
    try {
        return !file.bytes.empty() && reader->recognizes != nullptr && reader->recognizes(file.bytes);
    } catch (const Error&) {
        return false;
    } catch (const std::bad_alloc&) {
        throw;
    } catch (...) {
        throw Error({file.id}, "plugin-failed", concat(who, " failed while looking at the file"));
    }
}

template <class Entry>
UsageError no_such_format(std::string_view kind, std::string_view name, const std::vector<Offer<Entry>>& all) {
    std::vector<std::string_view> names = names_of(all);
    std::ranges::sort(names);
    const std::string choices = all.empty() ? "no plugin with one is installed" : "choose " + listed(names);
    return {{}, "unknown-format", concat("there is no ", kind, ' ', excerpt(name), "; ", choices)};
}

std::string why_no_reader(const std::string& extension, Plugins& plugins) {
    if (extension == ".yaml" || extension == ".yml")
        return "this is no level; give a profile with --profile";
    if (!extension.empty() && !plugins.writers_of(extension).empty())
        return concat("levelc writes ", extension, " files but does not read them");
    return "no reader knows this file's content or extension; name one with --from (see --list-formats)";
}

}  // namespace

Offer<Reader> choose_reader(const File& file, Plugins& plugins, Preferences preferred) {
    const std::string extension = extension_of(file.path);
    for (const std::string& name : preferred)  // the usual case, with no other module opened
        if (const Offer<Reader> reader = plugins.reader_of(extension, name); reader && is_recognized_by(reader, file))
            return reader;

    const auto by_extension = preferred_first(plugins.readers_of(extension), preferred);
    for (const Offer<Reader>& reader : by_extension)
        if (is_recognized_by(reader, file))
            return reader;
    for (const Offer<Reader>& reader : by_extension)
        if (!file.bytes.empty() && reader->recognizes == nullptr)
            return reader;

    refuse_lookalike(file);
    const auto all = preferred_first(plugins.readers(), preferred);
    for (const Offer<Reader>& reader : all)
        if (is_recognized_by(reader, file))
            return reader;
    if (!by_extension.empty())
        return by_extension.front();  // it will say where the file goes wrong
    throw Error({file.id}, "unknown-format", why_no_reader(extension, plugins));
}

Offer<Reader> named_reader(std::string_view name, Plugins& plugins) {
    if (const Offer<Reader> reader = plugins.reader(name))
        return reader;
    throw no_such_format("reader", name, plugins.readers());
}

Offer<Writer> named_writer(std::string_view name, Plugins& plugins, Preferences preferred) {
    if (const Offer<Writer> writer = plugins.writer(name))
        return writer;
    const std::string extension = concat(name.starts_with('.') ? "" : ".", lower(name));
    if (const auto writers = preferred_first(plugins.writers_of(extension), preferred); !writers.empty())
        return writers.front();
    throw no_such_format("writer", name, plugins.writers());
}

Offer<Writer> choose_writer(std::string_view path, Plugins& plugins, Preferences preferred) {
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

void require_match(const Scene& scene, const Writer& writer, const Needs& needs, Plugins& plugins) {
    const bool only_polygons = scene.brushes.empty() && !scene.mesh.polygons.empty();
    const auto takes_kind = [&](const Writer& other) { return has_word(other.kinds, scene.kind); };
    if (takes_kind(writer) && !(needs.brushes && only_polygons))
        return;

    auto others = plugins.writers();
    std::erase_if(others, [&](const Offer<Writer>& other) {
        return other.entry == &writer || !takes_kind(*other.entry) || (other->needs.brushes && only_polygons);
    });
    const std::string reason = takes_kind(writer) ? std::string("needs brushes, and this level has only polygons")
                                                  : concat("takes ", kinds_in_words(writer.kinds), ", and this is ",
                                                           kinds_in_words(scene.kind));
    throw Error(
        {}, "formats-do-not-meet",
        concat("the writer ", writer.name, ' ', reason, others.empty() ? "" : "; use --to ", listed(names_of(others))));
}

}  // namespace levelc::host
