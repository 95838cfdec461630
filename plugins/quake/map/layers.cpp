#include "plugins/quake/map/layers.hpp"

#include <levelc/entity.hpp>

#include <unordered_map>

namespace levelc::map {
namespace {

using Containers = std::unordered_map<std::string_view, Index>;  // by `_tb_id`

Index find_container(const Containers& containers, std::string_view id) {
    const auto found = containers.find(trimmed(id));
    return id.empty() || found == containers.end() ? none : found->second;
}

bool asks_to_be_omitted(const Entity& entity) { return trimmed(text_of(entity, "_tb_layer_omit_from_export")) == "1"; }

void find_parents(std::vector<Entity>& entities) {
    Containers layers, groups;
    for (Index i = 0; i < entities.size(); ++i) {
        Entity& entity = entities[i];
        const std::string_view type = base_class(entity) == "func_group" ? text_of(entity, "_tb_type") : "";
        if (type != "_tb_layer" && type != "_tb_group")
            continue;
        entity.role = type == "_tb_layer" ? Role::layer : Role::group;
        (entity.role == Role::layer ? layers : groups).emplace(trimmed(text_of(entity, "_tb_id")), i);
    }
    for (Entity& entity : entities) {
        if (entity.role == Role::layer || is_worldspawn(entity))
            continue;
        entity.parent = find_container(groups, text_of(entity, "_tb_group"));
        if (entity.parent == none)
            entity.parent = find_container(layers, text_of(entity, "_tb_layer"));
    }
}

/// The layer, or the member of the default layer, that holds entity `i`. A cycle through `i` is cut there.
Index outermost(std::vector<Entity>& entities, Index i, Diagnostics& diagnostics) {
    Index top = i;
    for (std::size_t depth = 0; entities[top].parent != none; ++depth) {
        top = entities[top].parent;
        if (top == i) {
            diagnostics.warn(entities[i].origin, "group-cycle",
                             "this group is inside itself; moved to the default layer");
            entities[i].parent = none;
        } else if (depth > max_group_depth) {
            return none;
        }
    }
    return top;
}

}  // namespace

bool is_worldspawn(const Entity& entity) { return equal_ignoring_case(base_class(entity), "worldspawn"); }

void link_layers(std::vector<Entity>& entities, Diagnostics& diagnostics) {
    find_parents(entities);
    for (Index i = 0; i < entities.size(); ++i) {
        if (entities[i].role == Role::group)
            outermost(entities, i, diagnostics);
        else if (entities[i].role == Role::layer)
            entities[i].omitted = asks_to_be_omitted(entities[i]);
    }

    const auto world = std::ranges::find_if(entities, is_worldspawn);
    const bool default_layer_omitted = world != entities.end() && asks_to_be_omitted(*world);
    for (Index i = 0; i < entities.size(); ++i) {
        const Index top = outermost(entities, i, diagnostics);
        if (top == none)
            throw Error(entities[i].origin, "map-limit",
                        concat("groups are nested more than ", max_group_depth, " deep, which is the limit"));
        entities[i].omitted = entities[top].role == Role::layer ? entities[top].omitted : default_layer_omitted;
    }
}

}  // namespace levelc::map
