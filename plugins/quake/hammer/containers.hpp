// From visgroups and groups to TrenchBroom's layers and groups.
//
// In Hammer the two are independent, and anything can be hidden by itself. In TrenchBroom a group lies in one layer,
// and only a whole layer can be omitted. So a visgroup becomes a layer for what is shown of it and one for what is
// hidden, and a group is repeated in each layer that has some of its members. All are made when first needed.
#pragma once

#include "formats/hammer/document.hpp"

#include <map>

namespace levelc::hammer {

/// Where an object belongs, with all that it inherits.
struct Place {
    Index visgroup = none, group = none;  // into the Document
    bool hidden = false;
};

class Containers {
public:
    /// Adds to `entities`, whose first must be the world. Throws Error for a group that is inside itself.
    Containers(const Document& document, std::vector<Entity>& entities);

    Place place_of(const Membership& membership) const;
    /// The entity that holds the plain brushes of that place.
    Index holder(const Place& place);
    Index add(Entity entity, const Place& place);
    Index add_layer(std::string name, bool omitted, SourcePos origin);
    /// Call it last: it adds the visgroups that have no members, and tells apart the layers of one name.
    void finish();

private:
    void place_groups();
    Index layer(Index visgroup, bool hidden);
    Index add_container(std::string_view type, std::string name, SourcePos origin);
    void set_parent(Index child, Index parent);

    const Document& document_;
    std::vector<Entity>& entities_;
    std::map<Id, Index> visgroup_by_id_, group_by_id_;
    std::vector<Place> group_places_;
    std::map<std::pair<Index, bool>, Index> layers_;   // by visgroup, and whether it is hidden
    std::map<std::pair<Index, Index>, Index> groups_;  // by layer and group
    std::size_t layer_count_ = 0;
};

}  // namespace levelc::hammer
