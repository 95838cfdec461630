#include "framework/scenery/scenery.hpp"

namespace levelc::scenery {

std::span<const Option> options() {
    using enum OptionType;
    static constexpr Option declared[] = {
        {"cells.size",
         number,
         "384",
         "The longest side of a cell, in map units; smaller cells hide more",
         {},
         64,
         65536},
        {"cells.visibility", flag, "true", "Work out which cells can be seen from each; otherwise all can"},
        {"light.bake", flag, "true", "Bake the level's lights into vertex colours, for formats that want them"},
        {"light.brightness", number, "1", "Multiplies all baked light", {}, 0, 100},
        {"light.minimum", number, "0", "No baked colour is darker than this, out of 255", {}, 0, 255},
        {"light.spacing", number, "64", "Polygons this small, in map units, are never cut for light", {}, 8, 65536},
        {"light.tolerance",
         number,
         "24",
         "Polygons are cut where their shading is further off, out of 255",
         {},
         1,
         255},
        {"light.max_cuts", integer, "6000", "The most polygons to cut for light; 0 cuts none", {}, 0, 1000000},
        {"light.frame_vertices",
         integer,
         "5000",
         "No cut for light takes a view past about this many vertices",
         {},
         0,
         1e9},
    };
    return declared;
}

}  // namespace levelc::scenery
