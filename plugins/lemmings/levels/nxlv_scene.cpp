#include <levelc/entity.hpp>

#include "formats/nxlv/lines.hpp"
#include "plugins/lemmings/levels/scene.hpp"

namespace levelc::lemmings {
namespace {

constexpr std::string_view lines_tag = "nxlv.lines", place_tag = "nxlv.place";
constexpr std::string_view dialect_tag = "nxlv.dialect", encoding_tag = "nxlv.encoding";

std::string_view attached(std::span<const Attachment> attachments, std::string_view tag) {
    const Attachment* attachment = find_attachment(attachments, tag);
    return attachment != nullptr ? std::string_view(attachment->bytes) : std::string_view();
}

/// Top-level sections get no parent, so that a pass can add and remove pieces without minding indices.
void add_entities(Scene& scene, nxlv::Entry& entry, Index parent) {
    const auto index = static_cast<Index>(scene.entities.size());
    Entity& entity = scene.entities.emplace_back(Entity{.class_name = std::move(entry.name),
                                                        .properties = std::move(entry.properties),
                                                        .parent = parent,
                                                        .origin = entry.origin});
    entity.attachments.reserve(2);
    entity.attachments.push_back({std::string(lines_tag), std::move(entry.layout.lines)});
    entity.attachments.push_back({std::string(place_tag), concat(entry.layout.place)});
    for (nxlv::Entry& section : entry.sections)
        add_entities(scene, section, index == 0 ? none : index);
}

class EntryBuilder {
public:
    explicit EntryBuilder(const Scene& scene) : entities_(scene.entities), children_(entities_.size() + 1) {
        const auto header = std::ranges::find(entities_, Role::world, &Entity::role);
        header_ = static_cast<Index>(header - entities_.begin());
        for (Index i = 0; i < entities_.size(); ++i) {
            const Index parent = entities_[i].parent;
            if (parent != none && parent >= i && parent != header_)
                throw Error(entities_[i].origin, "bad-scene", "an entity's parent must come before it");
            if (i != header_ && !entities_[i].omitted)
                children_[parent == none ? header_ : parent].push_back(i);
        }
    }

    nxlv::Entry root() const {
        nxlv::Entry entry = build(header_, 0);
        entry.name.clear();
        return entry;
    }

private:
    nxlv::Entry build(Index index, std::size_t depth) const {
        nxlv::Entry entry = index < entities_.size() ? entry_of(entities_[index]) : nxlv::Entry();
        if (depth > nxlv::max_depth)
            throw Error(entry.origin, "limit", concat("sections are nested more than ", nxlv::max_depth, " deep"));
        entry.sections.reserve(children_[index].size());
        for (const Index child : children_[index])
            entry.sections.push_back(build(child, depth + 1));
        return entry;
    }

    static nxlv::Entry entry_of(const Entity& entity) {
        nxlv::Entry entry{.name = nxlv::upper(entity.class_name),
                          .properties = entity.properties,
                          .layout = {std::string(attached(entity.attachments, lines_tag)),
                                     parse_number<Index>(attached(entity.attachments, place_tag)).value_or(none)},
                          .origin = entity.origin};
        for (Property& property : entry.properties)
            property.key = nxlv::upper(property.key);
        return entry;
    }

    const std::vector<Entity>& entities_;
    std::vector<std::vector<Index>> children_;
    Index header_;  // one past the end if a pass has removed it
};

}  // namespace

Scene to_scene(nxlv::Document document, nxlv::Dialect dialect) {
    Scene scene{.kind = std::string(scene_kind),
                .attachments = {{std::string(dialect_tag), std::string(dialect_name(dialect))},
                                {std::string(encoding_tag), std::move(document.encoding)}}};
    scene.entities.reserve(document.root.sections.size() + 1);
    add_entities(scene, document.root, none);
    scene.entities.front().class_name = "LEVEL";
    scene.entities.front().role = Role::world;
    return scene;
}

nxlv::Document document_of(const Scene& scene) {
    return {EntryBuilder(scene).root(), std::string(attached(scene.attachments, encoding_tag))};
}

nxlv::Dialect dialect_of(const Scene& scene) {
    return dialect_named(attached(scene.attachments, dialect_tag)).value_or(nxlv::Dialect::neolemmix);
}

}  // namespace levelc::lemmings
