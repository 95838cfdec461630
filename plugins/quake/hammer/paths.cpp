#include "plugins/quake/hammer/paths.hpp"

#include "formats/hammer/fields.hpp"

#include <levelc/entity.hpp>

namespace levelc::hammer {

std::vector<Entity> entities_along(const Path& path) {
    std::vector<Entity> chain;
    const auto add = [&](const PathNode& node, std::string name) {
        if (name.empty())
            name = chain.empty() ? path.name : concat(path.name, chain.size() < 10 ? "0" : "", chain.size());
        if (!chain.empty())
            set_property(chain.back(), "target", name);
        chain.push_back({.class_name = path.class_name.empty() ? "path_corner" : path.class_name,
                         .properties = node.properties,
                         .origin = node.origin});
        set_property(chain.back(), "targetname", std::move(name));
        set_property(chain.back(), "origin", float_text(node.position));
    };
    for (const PathNode& node : path.nodes)
        add(node, node.name);
    if (path.course == Course::one_way || chain.size() < 2)
        return chain;

    // An entity has one target, so the way back needs a second one at each inner node, under another name.
    if (path.course == Course::there_and_back)
        for (std::size_t i = path.nodes.size() - 2; i > 0; --i)
            add(path.nodes[i], "");
    set_property(chain.back(), "target", std::string(text_of(chain.front(), "targetname")));
    return chain;
}

}  // namespace levelc::hammer
