// Any Lemmings Scene as the editor's model.
#pragma once

#include "plugins/lemmings/levels/registry.hpp"

namespace levelc::lemmings {

struct Loaded {
    nxlv::Level level{};  // as its game would see it; a classic level is in LemmingsJS's dialect
    Registry registry{};
    Style style{};  // the classic set that suits it best
};

Loaded load_level(const Scene& scene, Context& context);

/// The places of all `count` levels of a pack, or of the one that `lvl.index` names.
std::vector<std::size_t> wanted_levels(std::size_t count, const File& pack, Context& context);

}  // namespace levelc::lemmings
