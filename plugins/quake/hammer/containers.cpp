#include "plugins/quake/hammer/containers.hpp"

#include "formats/hammer/limits.hpp"

#include <levelc/entity.hpp>

namespace levelc::hammer {
namespace {

constexpr Index default_layer = 0;  // the world

template <class Record>
std::map<Id, Index> by_id(const std::vector<Record>& records) {
    std::map<Id, Index> indices;
    for (Index i = 0; i < records.size(); ++i)
        if (records[i].id != 0)
            indices.emplace(records[i].id, i);
    return indices;
}

Index index_of(const std::map<Id, Index>& indices, Id id) {
    const auto found = indices.find(id);
    return found != indices.end() ? found->second : none;
}

}  // namespace

Containers::Containers(const Document& document, std::vector<Entity>& entities)
    : document_(document),
      entities_(entities),
      visgroup_by_id_(by_id(document.visgroups)),
      group_by_id_(by_id(document.groups)),
      group_places_(document.groups.size()) {
    place_groups();
}

/// A group's place follows from its parent's, so each chain is walked up to a placed group, and then down again.
void Containers::place_groups() {
    const std::vector<Group>& groups = document_.groups;
    std::vector<std::size_t> depths(groups.size());  // 0 until it is placed
    for (Index first = 0; first < groups.size(); ++first) {
        std::vector<Index> chain;
        Index outer = first;
        for (; outer != none && depths[outer] == 0; outer = index_of(group_by_id_, groups[outer].membership.group)) {
            if (std::ranges::count(chain, outer) > 0)
                throw Error(groups[outer].origin, "group-cycle", "this group is inside itself, so the file is damaged");
            chain.push_back(outer);
            check(chain.size(), limits::depth, groups[first].origin);
        }
        for (; !chain.empty(); chain.pop_back()) {
            const Index group = chain.back();
            depths[group] = outer == none ? 1 : depths[outer] + 1;
            check(depths[group], limits::depth, groups[group].origin);
            group_places_[group] = place_of(groups[group].membership);
            outer = group;
        }
    }
}

/// The first visgroup counts, unless another one is what hides the object.
Place Containers::place_of(const Membership& membership) const {
    const Index group = index_of(group_by_id_, membership.group);
    const Place outer = group != none ? group_places_[group] : Place{};
    Place place{.group = group};
    for (const Id id : membership.visgroups) {
        const Index visgroup = index_of(visgroup_by_id_, id);
        if (visgroup != none && !place.hidden && (place.visgroup == none || !document_.visgroups[visgroup].visible))
            place = {visgroup, group, !document_.visgroups[visgroup].visible};
    }
    return {place.visgroup != none ? place.visgroup : outer.visgroup, group,
            place.hidden || membership.hidden || outer.hidden};
}

Index Containers::holder(const Place& place) {
    const Index top = layer(place.visgroup, place.hidden);
    if (place.group == none)
        return top;
    if (const auto found = groups_.find({top, place.group}); found != groups_.end())
        return found->second;
    const Index parent = holder({place.visgroup, group_places_[place.group].group, place.hidden});
    const Index group =
        add_container("_tb_group", concat("Group ", place.group + 1), document_.groups[place.group].origin);
    entities_[group].role = Role::group;
    set_parent(group, parent);
    return groups_[{top, place.group}] = group;
}

Index Containers::add(Entity entity, const Place& place) {
    const Index parent = holder(place);
    entities_.push_back(std::move(entity));
    const auto index = static_cast<Index>(entities_.size() - 1);
    set_parent(index, parent);
    return index;
}

Index Containers::add_layer(std::string name, bool omitted, SourcePos origin) {
    const Index index = add_container("_tb_layer", std::move(name), origin);
    Entity& entity = entities_[index];
    entity.role = Role::layer;
    entity.omitted = omitted;
    set_property(entity, "_tb_layer_sort_index", concat(layer_count_++));
    if (omitted)
        for (const std::string_view key : {"_tb_layer_hidden", "_tb_layer_omit_from_export"})
            set_property(entity, key, "1");
    return index;
}

void Containers::finish() {
    for (Index i = 0; i < document_.visgroups.size(); ++i) {
        const Visgroup& visgroup = document_.visgroups[i];
        if (!layers_.contains({i, true}) && !layers_.contains({i, false}))
            layer(i, !visgroup.visible);
        else if (layers_.contains({i, true}) && layers_.contains({i, false}))
            set_property(entities_[layer(i, true)], "_tb_name", visgroup.name + " (hidden)");
    }
}

Index Containers::layer(Index visgroup, bool hidden) {
    if (visgroup == none && !hidden)
        return default_layer;
    const auto [found, is_new] = layers_.emplace(std::pair(visgroup, hidden), none);
    if (is_new && visgroup == none)
        found->second = add_layer("Hidden", hidden, entities_[default_layer].origin);
    else if (is_new)
        found->second = add_layer(document_.visgroups[visgroup].name, hidden, document_.visgroups[visgroup].origin);
    return found->second;
}

Index Containers::add_container(std::string_view type, std::string name, SourcePos origin) {
    check(layer_count_ + groups_.size() + 1, limits::objects, origin);
    const auto index = static_cast<Index>(entities_.size());
    entities_.push_back({.class_name = "func_group",
                         .properties = {{"_tb_type", std::string(type), origin},
                                        {"_tb_name", name.empty() ? "Unnamed" : std::move(name), origin},
                                        {"_tb_id", concat(index), origin}},
                         .origin = origin});
    return index;
}

void Containers::set_parent(Index child, Index parent) {
    if (parent == default_layer)
        return;
    Entity& entity = entities_[child];
    entity.parent = parent;
    entity.omitted = entities_[parent].omitted;
    set_property(entity, entities_[parent].role == Role::layer ? "_tb_layer" : "_tb_group", concat(parent));
}

}  // namespace levelc::hammer
