#include "plugins/ds/compiler/lone_textures.hpp"

#include "plugins/ds/compiler/shared_work.hpp"

namespace levelc::lunx {

std::shared_ptr<const FittedTextures> lone_textures_of(const Scene& scene, WriteContext& context) {
    return shared("ds.lone_textures", context, [&] {
        DsOptions options = ds_options(context);
        options.compress = false;  // libnds places textures by itself, and may find no room for the halves of those
        DiagnosticLog faults;
        FittedTextures lone =
            fit_textures(plain_pictures(scene), scene, options, kept_work("ds.lone_textures", context), faults);
        if (!faults.entries.empty())
            throw Error(faults.entries[0].origin, faults.entries[0].code, faults.entries[0].message);
        return lone;
    });
}

}  // namespace levelc::lunx
