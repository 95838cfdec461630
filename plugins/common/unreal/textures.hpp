// From Unreal's textures and surface flags to the Scene's materials.
#pragma once

#include "formats/unreal/actor.hpp"

#include <levelc/context.hpp>

#include <map>
#include <set>

namespace levelc::unreal {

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

    /// Of the textures so far, sorted.
    const std::set<std::string>& packages() const { return packages_; }

private:
    struct Renaming {
        std::string package, name;
    };

    void read_renamings(const Value& path, Context& context);
    Renaming rename(const Skin& skin) const;
    std::pair<Index, bool> find_or_add(std::string_view name, SourcePos origin);

    std::vector<Material>& materials_;
    bool package_folders_;
    std::map<std::string, Renaming> renamings_;  // by lower-case name, like the next
    std::map<std::string, Index> indices_;
    std::set<std::string> packages_;
    Index unseen_ = none;
};

/// A pass for the mesh writers: faces that nobody sees are not drawn, even where no flood can tell inside from out.
void skip_unseen_faces(Scene& scene, Context& context);

}  // namespace levelc::unreal
