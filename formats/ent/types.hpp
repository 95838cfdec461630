// A key's element name, and the FGD type that means the same.
#pragma once

#include <levelc/definitions.hpp>

#include <array>
#include <string_view>

namespace levelc::ent {

struct TypeName {
    std::string_view element, fgd;
};

/// In either direction the first match counts, and whatever has none is a string.
inline constexpr std::array<TypeName, 14> type_names = {{
    {"integer", "integer"},
    {"real", "float"},
    {"angle", "float"},
    {"direction", "float"},
    {"angles", "angle"},
    {"real3", "vector"},
    {"color", "color1"},
    {"target", "target_destination"},
    {"targetname", "target_source"},
    {"model", "studio"},
    {"sound", "sound"},
    {"texture", "material"},
    {"boolean", "boolean"},
    {"integer", "flags"},  // of any key but spawnflags
}};

/// Most FGD editors know no boolean, so it becomes this choice.
inline std::vector<Choice> no_or_yes() { return {{"0", "No"}, {"1", "Yes"}}; }

}  // namespace levelc::ent
