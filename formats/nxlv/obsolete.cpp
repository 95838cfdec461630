// The earliest files have no sections: a bare word begins each piece, and skills are top-level keys.
#include <algorithm>

#include "formats/nxlv/level.hpp"

namespace levelc::nxlv {
namespace {

bool begins_piece(const Property& property) {
    return property.value.empty() && (property.key == "OBJECT" || property.key == "TERRAIN");
}

}  // namespace

bool has_obsolete_syntax(const Document& document) {
    return document.root.sections.empty() && std::ranges::any_of(document.root.properties, begins_piece);
}

void modernize(Document& document) {
    Entry root{.sections = {{.name = "SKILLSET"}}, .origin = document.root.origin};
    for (Property& property : document.root.properties) {
        if (begins_piece(property)) {
            root.sections.push_back(
                {.name = property.key == "OBJECT" ? "GADGET" : "TERRAIN", .origin = property.origin});
            continue;
        }
        if (property.key == "SET")
            property.key = "STYLE";
        else if (property.key == "MIN_RR")
            property.key = "RELEASE_RATE";
        const bool in_section =
            root.sections.size() > 1 || std::ranges::find(classic_skills, property.key) != classic_skills.end();
        (in_section ? root.sections.back() : root).properties.push_back(std::move(property));
    }
    document.root = std::move(root);
}

}  // namespace levelc::nxlv
