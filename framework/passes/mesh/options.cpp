#include "framework/passes/mesh/options.hpp"

namespace levelc::passes {

std::span<const Option> mesh_keys() {
    using enum OptionType;
    static constexpr Option keys[] = {
        {.key = "transform.scale",
         .type = number,
         .fallback = "1",
         .help = "Output units for each map unit",
         .min = 1e-6,
         .max = 1e6},
        {"transform.up", choice, "z", "The output's up axis", "z y"},
        {.key = "mesh.texel_span",
         .type = integer,
         .fallback = "4096",
         .help = "Faces are moved and split until their texels fit in this range, centred on 0",
         .min = 64,
         .max = 1 << 30},
        {.key = "mesh.grid",
         .type = number,
         .fallback = "0.0000152587890625",
         .help = "Positions are rounded to this step, in output units",
         .min = 1e-9,
         .max = 1024},
    };
    return keys;
}

MeshOptions mesh_options(Context& context) {
    return {.scale = context.number("transform.scale"),
            .up = context.text("transform.up") == "y" ? UpAxis::y : UpAxis::z,
            .texel_span = context.number("mesh.texel_span"),
            .grid = context.number("mesh.grid"),
            .mend_cracks = context.flag("optimize.cracks")};
}

}  // namespace levelc::passes
