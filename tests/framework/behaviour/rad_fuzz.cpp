#include "framework/game/texture_lights.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    levelc::DiagnosticLog log;
    for (const levelc::game::TextureLight& light : levelc::game::parse_rad_file({1, "lights.rad", {data, size}}, log))
        if (light.texture.empty() || !is_finite(light.radiance))
            std::abort();
    return 0;
}
