#include "plugins/ds/compiler/lone_textures.hpp"

#include "plugins/ds/compiler/compile.hpp"
#include "plugins/ds/compiler/shared_work.hpp"

namespace levelc::lunx {

std::shared_ptr<const LoneTextures> lone_textures_of(const Scene& scene, WriteContext& context) {
    return shared("ds.lone_textures", context, [&] {
        DsOptions options = ds_options(context);
        options.compress = false;  // libnds places textures by itself, and may find no room for the halves of those
        Level level;
        level.header.up_axis = 2;
        level.header.unit = LUNX_ONE;
        level.models.push_back({{}, LUNX_NONE, {}, {}});
        DiagnosticLog faults;
        LoneTextures lone{.fits = add_textures(level, plain_pictures(scene), scene, options, faults)};
        if (!faults.entries.empty())
            throw Error(faults.entries[0].origin, faults.entries[0].code, faults.entries[0].message);
        const Words file = assemble(level);
        const lunx_level stored = opened(file);
        for (std::uint32_t i = 0; i < scene.texture_count; ++i)
            lone.textures.push_back(stored_texture(stored, i));
        return lone;
    });
}

}  // namespace levelc::lunx
