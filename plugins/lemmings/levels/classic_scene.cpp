#include <levelc/bytes.hpp>
#include <levelc/entity.hpp>

#include "plugins/lemmings/levels/scene.hpp"

namespace levelc::lemmings {
namespace {

constexpr std::string_view classic_tag = "lvl.classic", slot_tag = "lvl.slot";

// Each record's keys, listed once for both directions.

void bind_header(auto& level, const auto& field) {
    field("GROUND", level.ground);
    field("SPECIAL_PICTURE", level.special_picture);
    field("LEMMINGS", level.lemmings);
    field("SAVE_REQUIREMENT", level.to_save);
    field("MINUTES", level.minutes);
    field("RELEASE_RATE", level.release_rate);
    field("START_X", level.view_left);
    field("SUPERLEMMING", level.superlemming);
}

void bind_skills(auto& level, const auto& field) {
    for (std::size_t i = 0; i < level.skills.size(); ++i)
        field(nxlv::classic_skills[i], level.skills[i]);
}

void bind_piece(auto& piece, const auto& field) {
    field("PIECE", piece.id);
    field("X", piece.x);
    field("Y", piece.y);
    field("FLIP_VERTICAL", piece.upside_down);
    field("NO_OVERWRITE", piece.no_overwrite);
}

void bind_record(lvl::Object& object, const auto& field) {
    bind_piece(object, field);
    field("ONLY_ON_TERRAIN", object.only_on_terrain);
}

void bind_record(lvl::Terrain& terrain, const auto& field) {
    bind_piece(terrain, field);
    field("ERASE", terrain.erase);
}

void bind_record(lvl::Steel& steel, const auto& field) {
    field("X", steel.x);
    field("Y", steel.y);
    field("WIDTH", steel.width);
    field("HEIGHT", steel.height);
}

struct ToEntity {
    Entity& entity;

    void operator()(std::string_view key, int number) const { set_property(entity, key, concat(number)); }
    void operator()(std::string_view key, bool flag) const {
        if (flag)
            set_property(entity, key, "");
    }
};

struct FromEntity {
    const Entity& entity;

    void operator()(std::string_view key, int& number) const {
        const Property* property = find_property(entity, key);
        if (property == nullptr)
            throw Error(entity.origin, "bad-scene", concat("a classic ", entity.class_name, " needs the key ", key));
        number = nxlv::to_number(*property);
    }
    void operator()(std::string_view key, bool& flag) const { flag = find_property(entity, key) != nullptr; }
};

template <class Record>
void add_records(Scene& scene, std::string_view class_name, const std::vector<Record>& records) {
    for (Record record : records) {
        Entity entity{.class_name = std::string(class_name), .origin = record.slot.origin};
        bind_record(record, ToEntity{entity});
        std::string slot;
        put<Index>(slot, record.slot.index);
        put<std::uint32_t>(slot, record.slot.spare);
        entity.attachments.push_back({std::string(slot_tag), std::move(slot)});
        scene.entities.push_back(std::move(entity));
    }
}

template <class Record>
void add_record(std::vector<Record>& records, const Entity& entity) {
    Record& record = records.emplace_back();
    bind_record(record, FromEntity{entity});
    if (const Attachment* slot = find_attachment(entity.attachments, slot_tag)) {
        ByteReader reader(slot->bytes, 0);
        record.slot = {reader.get<Index>(), reader.get<std::uint32_t>()};
    }
    record.slot.origin = entity.origin;
}

}  // namespace

Scene to_scene(const lvl::Level& level) {
    Entity header{.class_name = "LEVEL", .role = Role::world, .origin = level.origin};
    set_property(header, "TITLE", level.title);
    bind_header(level, ToEntity{header});
    Entity skillset{.class_name = "SKILLSET", .origin = level.origin};
    bind_skills(level, ToEntity{skillset});

    Scene scene{.kind = std::string(scene_kind),
                .entities = {std::move(header), std::move(skillset)},
                .attachments = {{std::string(classic_tag)}}};
    add_records(scene, "GADGET", level.objects);
    add_records(scene, "TERRAIN", level.terrain);
    add_records(scene, "STEEL", level.steel);
    return scene;
}

bool is_classic(const Scene& scene) { return find_attachment(scene.attachments, classic_tag) != nullptr; }

lvl::Level classic_level_of(const Scene& scene) {
    lvl::Level level;
    for (const Entity& entity : scene.entities) {
        if (entity.role == Role::world) {
            bind_header(level, FromEntity{entity});
            level.title = text_of(entity, "TITLE");
            level.origin = entity.origin;
        } else if (entity.omitted) {
            continue;
        } else if (entity.class_name == "SKILLSET") {
            bind_skills(level, FromEntity{entity});
        } else if (entity.class_name == "GADGET") {
            add_record(level.objects, entity);
        } else if (entity.class_name == "TERRAIN") {
            add_record(level.terrain, entity);
        } else if (entity.class_name == "STEEL") {
            add_record(level.steel, entity);
        } else {
            throw Error(entity.origin, "bad-scene", concat("a classic level has no ", excerpt(entity.class_name)));
        }
    }
    return level;
}

}  // namespace levelc::lemmings
