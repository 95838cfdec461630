#include "formats/ent/ent.hpp"
#include "formats/ent/types.hpp"

#include <levelc/encoding.hpp>
#include <levelc/text.hpp>

#include <map>
#include <pugixml.hpp>

namespace levelc::ent {
namespace {

/// The text directly inside an element.
std::string help_of(pugi::xml_node element) {
    std::string help;
    for (const pugi::xml_node child : element.children())
        if (const std::string_view piece = trimmed(child.value()); !piece.empty())
            append(help, help.empty() ? "" : "\n", piece);
    return help;
}

class ClassReader {
public:
    ClassReader(std::string_view text, FileId file, Diagnostics& diagnostics) : file_(file), diagnostics_(diagnostics) {
        for (std::size_t i = 0; i < text.size(); ++i)
            if (text[i] == '\n' || (text[i] == '\r' && !text.substr(i).starts_with("\r\n")))
                line_starts_.push_back(static_cast<std::uint32_t>(i + 1));
    }

    SourcePos position(std::ptrdiff_t offset) const {
        const auto byte = static_cast<std::uint32_t>(std::max<std::ptrdiff_t>(offset, 0));
        const auto next = std::ranges::upper_bound(line_starts_, byte);
        return {file_, static_cast<std::uint32_t>(next - line_starts_.begin()), byte - next[-1] + 1};
    }

    /// pugixml gives the offset of the name, just after the "<".
    SourcePos position(pugi::xml_node element) const { return position(element.offset_debug() - 1); }

    std::vector<Definition> read(pugi::xml_node root) {
        for (const pugi::xml_node list : root.children("list"))
            read_list(list);
        std::vector<Definition> definitions;
        for (const pugi::xml_node element : root.children())
            if (const std::string_view name = element.name(); name == "point" || name == "group")
                if (has(element, "name"))
                    definitions.push_back(read_class(element, name == "point" ? ClassKind::point : ClassKind::brush));
        return definitions;
    }

private:
    struct List {
        std::vector<Choice> choices;
        std::size_t bytes = 0;
    };

    void complain(pugi::xml_node element, std::string_view what) {
        diagnostics_.warn(position(element), "bad-definition", concat('<', element.name(), "> ", what));
    }

    bool has(pugi::xml_node element, const char* attribute) {
        const bool present = *element.attribute(attribute).value() != 0;
        if (!present)
            complain(element, concat("has no ", attribute, "; skipped"));
        return present;
    }

    /// Exactly `count` of them, or none.
    std::vector<double> numbers(pugi::xml_node element, const char* attribute, std::size_t count) {
        const std::vector<std::string_view> words = split(element.attribute(attribute).value());
        std::vector<double> result;
        for (const std::string_view word : words)
            if (const auto number = parse_number(word))
                result.push_back(*number);
        if (words.empty() || (words.size() == count && result.size() == count))
            return result;
        complain(element, concat("needs ", count, " numbers in its ", attribute, "; that is ignored"));
        return {};
    }

    void read_list(pugi::xml_node element) {
        List& list = lists_[element.attribute("name").value()] = {};
        for (const pugi::xml_node item : element.children("item")) {
            list.choices.push_back({item.attribute("value").value(), item.attribute("name").value()});
            list.bytes += sizeof(Choice) + list.choices.back().value.size() + list.choices.back().label.size();
        }
    }

    KeyDefinition read_key(pugi::xml_node element) {
        KeyDefinition key{.key = element.attribute("key").value(),
                          .label = element.attribute("name").value(),
                          .help = help_of(element),
                          .origin = position(element)};
        if (const pugi::xml_attribute value = element.attribute("value"))
            key.fallback = value.value();

        const std::string_view type = element.name();
        if (const auto list = lists_.find(type); list != lists_.end()) {
            list_bytes_ += list->second.bytes;
            if (list_bytes_ > max_list_bytes)
                throw Error(
                    key.origin, "ent-limit",
                    concat("the keys' lists take more than ", max_list_bytes >> 20U, " MiB, which is the limit"));
            key.type = "choices";
            key.choices = list->second.choices;
        } else if (type == "boolean") {
            key.type = "choices";
            key.choices = no_or_yes();
        } else if (const auto known = std::ranges::find(type_names, type, &TypeName::element);
                   known != type_names.end()) {
            key.type = known->fgd;
        }
        return key;
    }

    void read_flag(pugi::xml_node element, std::vector<Choice>& flags) {
        const auto bit = parse_integer(trimmed(element.attribute("bit").value()));
        if (!bit || *bit < 0 || *bit > 31)
            return complain(element, "needs a bit from 0 to 31; skipped");
        flags.push_back({.value = concat(std::uint32_t{1} << *bit),
                         .label = element.attribute("name").as_string(element.attribute("key").value()),
                         .help = help_of(element),
                         .on_by_default = element.attribute("value").as_bool()});
    }

    Definition read_class(pugi::xml_node element, ClassKind kind) {
        Definition definition{.class_name = element.attribute("name").value(),
                              .kind = kind,
                              .help = help_of(element),
                              .model = element.attribute("model").value(),
                              .origin = position(element)};
        if (const auto n = numbers(element, "color", 3); !n.empty())
            definition.color = Vec3{n[0], n[1], n[2]};
        if (const auto n = numbers(element, "box", 6); !n.empty())
            definition.size = Box{{n[0], n[1], n[2]}, {n[3], n[4], n[5]}};

        KeyDefinition spawnflags{.key = "spawnflags", .type = "flags", .origin = definition.origin};
        for (const pugi::xml_node child : element.children()) {
            if (std::string_view(child.name()) == "flag")
                read_flag(child, spawnflags.choices);
            else if (child.type() == pugi::node_element && has(child, "key"))
                definition.keys.push_back(read_key(child));
        }
        if (!spawnflags.choices.empty()) {
            std::erase_if(definition.keys, [](const KeyDefinition& key) { return key.key == "spawnflags"; });
            definition.keys.push_back(std::move(spawnflags));
        }
        return definition;
    }

    FileId file_;
    Diagnostics& diagnostics_;
    std::vector<std::uint32_t> line_starts_ = {0};
    std::map<std::string_view, List> lists_;
    std::size_t list_bytes_ = 0;
};

}  // namespace

std::vector<Definition> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics) {
    if (bytes.size() > max_file_bytes)
        throw Error({file}, "ent-limit", concat("larger than ", max_file_bytes >> 20U, " MiB, which is the limit"));
    std::string storage;
    const std::string_view text = plain_text(bytes, storage);
    if (trimmed(text).empty())
        throw Error({file}, "ent-syntax", "the file is empty");
    if (trimmed(text).starts_with('{'))
        throw Error({file, 1, 1}, "ent-syntax",
                    "this is a level's list of entities, not Radiant's XML definitions; read it with --from quake");

    ClassReader reader(text, file, diagnostics);
    pugi::xml_document document;
    const auto result = document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    if (!result)
        throw Error(reader.position(result.offset), "ent-syntax", concat("broken XML: ", lower(result.description())));
    const pugi::xml_node root = document.document_element();
    if (std::string_view(root.name()) != "classes")
        throw Error(reader.position(root), "ent-syntax",
                    concat("expected <classes>, but found ", excerpt(root.name())));
    return reader.read(root);
}

}  // namespace levelc::ent
