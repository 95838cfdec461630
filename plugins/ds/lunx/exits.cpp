#include "plugins/ds/lunx/exits.hpp"

#include "formats/lunx/runtime/lunx_parts.h"

#include <levelc/entity.hpp>

namespace levelc::lunx {

void check_exits(const lunx_level& level, const Scene& scene, Context& context) {
    const std::string& folder = context.text("lunx.maps");
    if (folder.empty())
        return;
    const std::vector<std::string> files = context.list_folder(folder + '/');
    const std::string_view input = context.input().path, extension = file_name_of(input).substr(stem_of(input).size());

    for (const lunx_part& part : std::span(level.parts, level.table_counts[LUNX_PARTS])) {
        if (part.role != LUNX_WAY_OUT)
            continue;
        const Entity& way_out = scene.entities[scene.records[part.entity].entity];
        const Property* map = find_property(way_out, "map");
        if (map == nullptr || map->value.empty()) {
            context.warn(way_out.origin, "missing-map", "this exit has no `map`, so it leads nowhere");
            continue;
        }
        const std::string wanted = concat(map->value, extension);
        if (std::ranges::find(files, wanted) == files.end())
            context.warn(map->origin, "missing-map",
                         concat("this exit leads nowhere: there is no ", excerpt(wanted), " in ", excerpt(folder)));
    }
}

}  // namespace levelc::lunx
