// From Unreal's textures and surface flags to the Scene's materials.
#pragma once

#include "formats/unreal/actor.hpp"

#include <levelc/context.hpp>

#include <map>
#include <set>

namespace levelc::unreal {

enum class Liquid : std::uint8_t { water, slime, lava };

class Textures {
public:
    /// Reads the file that `unreal.convert` names.
    Textures(std::vector<Material>& materials, Context& context);

    /// `flags` are the polygon's and its actor's.
    Index material_for(const Skin& skin, std::uint32_t flags, SourcePos origin);
    /// A name that means something to Quake's tools: `clip`, `skip`, `sky`.
    Index tool(std::string_view name);
    /// `__TB_empty` on faces that nobody sees, which is kept apart from that on faces with no texture.
    Index unseen();
    /// The same picture under a name that makes it this liquid in Quake. With `none` or a tool, the liquid undrawn.
    Index liquid(Liquid kind, Index material);

    /// Outputs tell materials apart by name alone, so of those that share one, all but the first get a qualifier.
    /// Call it last.
    void make_names_unique();

    /// Of the textures so far, sorted.
    const std::set<std::string>& packages() const { return packages_; }
    /// Where the textures so far should be, as Scene::image_sources wants it.
    std::vector<std::string> image_sources(Context& context) const;

private:
    struct Renaming {
        std::string package, name;
        bool is_chosen = false;  // by the user, who may well mean a name of Quake's
    };

    void read_renamings(const Value& path, Context& context);
    Renaming rename(const Skin& skin) const;
    /// `variant` tells namesakes apart; it is empty for all but Unreal's own textures.
    std::pair<Index, bool> find_or_add(std::string_view name, std::string_view variant, SourcePos origin);

    std::vector<Material>& materials_;
    bool package_folders_;
    std::map<std::string, Renaming> renamings_;  // by lower-case name, like the next
    std::map<std::string, Index> indices_;
    std::set<std::string> packages_;
    bool has_own_textures_ = false;
    Index unseen_ = none;
};

/// A pass for the mesh writers: faces that nobody sees are not drawn, even where no flood can tell inside from out.
void skip_unseen_faces(Scene& scene, Context& context);

}  // namespace levelc::unreal
