// Lemmings levels in the Scene. The first entity is the header, with the role `world`; each section or record is
// another, named as in .nxlv. Spacing, comments, slots and spare bits ride along as attachments.
#pragma once

#include <levelc/scene.hpp>

#include "formats/lvl/level.hpp"
#include "formats/nxlv/level.hpp"

namespace levelc::lemmings {

inline constexpr std::string_view scene_kind = "lemmings", ground_kind = "lemmings-ground";

constexpr std::string_view dialect_name(nxlv::Dialect dialect) {
    return dialect == nxlv::Dialect::neolemmix ? "neolemmix" : "lemmingsjs";
}

constexpr std::optional<nxlv::Dialect> dialect_named(std::string_view name) {
    for (const auto dialect : {nxlv::Dialect::neolemmix, nxlv::Dialect::lemmingsjs})
        if (name == dialect_name(dialect))
            return dialect;
    return std::nullopt;
}

Scene to_scene(nxlv::Document document, nxlv::Dialect dialect);
/// Omitted entities are left out.
nxlv::Document document_of(const Scene& scene);
nxlv::Dialect dialect_of(const Scene& scene);

Scene to_scene(const lvl::Level& level);
/// Whether it was made from a .lvl.
bool is_classic(const Scene& scene);
lvl::Level classic_level_of(const Scene& scene);

}  // namespace levelc::lemmings
