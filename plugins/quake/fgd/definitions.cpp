#include "plugins/quake/fgd/definitions.hpp"

#include "formats/fgd/fgd.hpp"
#include "plugins/quake/fgd/inherit.hpp"
#include "plugins/quake/level_classes/level_classes.hpp"

#include <levelc/encoding.hpp>

#include <set>

namespace levelc::fgd {
namespace {

class Collector {
public:
    explicit Collector(Context& context) : context_(context) {}

    /// Recurses through `include`, at most max_include_depth deep.
    void collect(const File& file) {
        open_.push_back(file.id);
        seen_.insert(file.id);
        bytes_ += file.bytes.size();
        for (Statement& statement : parse(file.bytes, file.id, context_)) {
            if (Class* added = std::get_if<Class>(&statement))
                add(std::move(*added));
            else
                include(std::get<Include>(statement), file);
        }
        open_.pop_back();
    }

    std::vector<Class> classes;

private:
    void add(Class added) {
        if (classes.size() == max_classes)
            refuse(added.definition.origin, concat("more than ", max_classes, " classes"));
        classes.push_back(std::move(added));
    }

    void include(const Include& wanted, const File& from) {
        const auto file =
            context_.read_file(concat(wanted.path.starts_with('/') ? "" : folder_of(from.path), wanted.path));
        if (!file)
            return context_.warn(wanted.origin, "missing-include",
                                 concat(excerpt(wanted.path), " was not found; its classes are missing"));
        if (std::ranges::find(open_, file->id) != open_.end())
            return context_.warn(wanted.origin, "include-cycle",
                                 concat(excerpt(wanted.path), " is already being read; not included again"));
        if (seen_.contains(file->id))
            return;
        if (open_.size() > max_include_depth)
            refuse(wanted.origin, concat("includes are nested more than ", max_include_depth, " deep"));
        if (bytes_ + file->bytes.size() > max_file_bytes)
            refuse(wanted.origin, concat("with its includes, the file is larger than ", max_file_bytes >> 20U, " MiB"));
        collect(*file);
    }

    [[noreturn]] static void refuse(SourcePos origin, const std::string& what) {
        throw Error(origin, "fgd-limit", what + ", which is the limit");
    }

    Context& context_;
    std::vector<FileId> open_;
    std::set<FileId> seen_;
    std::size_t bytes_ = 0;
};

/// FGD cannot spell the `;N` of a class name, so N becomes the default of the key `lun_type`.
void move_type_to_key(Definition& definition) {
    const std::size_t mark = definition.class_name.find(';');
    if (mark == std::string::npos || !parse_integer(definition.class_name.substr(mark + 1)))
        return;
    std::erase_if(definition.keys, [](const KeyDefinition& key) { return key.key == "lun_type"; });
    definition.keys.push_back({.key = "lun_type",
                               .type = "integer",
                               .label = "Type number",
                               .fallback = definition.class_name.substr(mark + 1)});
    definition.class_name.resize(mark);
}

}  // namespace

bool looks_like_definitions(std::string_view bytes) {
    std::string storage;
    for (const std::string_view line : split(plain_text(bytes.substr(0, 16384), storage), "\r\n")) {
        const std::string_view text = trimmed(line);
        if (!text.empty() && !text.starts_with("//"))
            return std::ranges::any_of(std::array{"@BaseClass", "@PointClass", "@SolidClass", "@include", "@mapsize"},
                                       [&](const char* keyword) { return starts_ignoring_case(text, keyword); });
    }
    return false;
}

Scene read_definitions(const File& file, Context& context) {
    Collector collector(context);
    collector.collect(file);
    if (collector.classes.empty())
        throw Error({file.id}, "no-classes", "the file is empty, or defines no entity class");
    return {.kind = "definitions", .definitions = inherit(std::move(collector.classes), context)};
}

void write_definitions(const Scene& scene, WriteContext& context) {
    const auto is_unwritable = [&](std::string_view what, const std::string& name, SourcePos origin) {
        if (!is_name(name))  // a level is not at fault for its game's names
            context.report({Severity::warning, origin, "unwritable-name",
                            concat("FGD cannot spell the ", what, ' ', excerpt(name), "; left out")});
        return !is_name(name);
    };
    std::vector<Definition> definitions;
    for (Definition& definition : definitions_of(scene)) {
        move_type_to_key(definition);
        if (is_unwritable("class", definition.class_name, definition.origin))
            continue;
        std::erase_if(definition.keys, [&](const KeyDefinition& key) {
            return is_unwritable("key", key.key, key.origin) || is_unwritable("type", key.type, key.origin);
        });
        definitions.push_back(std::move(definition));
    }
    context.write(print(definitions));
}

}  // namespace levelc::fgd
