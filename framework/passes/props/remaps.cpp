#include "framework/passes/props/remaps.hpp"

#include <levelc/context.hpp>

namespace levelc::passes {
namespace {

std::string shader_path(std::string_view written) {
    std::string path(trimmed(written));
    std::ranges::replace(path, '\\', '/');
    return concat(folder_of(path), stem_of(path));
}

}  // namespace

std::vector<Remap> remaps_of(const Entity& entity, std::string_view prefix, Diagnostics& diagnostics) {
    std::vector<Remap> remaps;
    for (const auto& [key, value, origin] : entity.properties) {
        if (prefix.empty() || !starts_ignoring_case(key, prefix) || value.empty())
            continue;
        const std::size_t middle = std::min(value.find(';'), value.size() - 1);
        Remap remap{shader_path(value.substr(0, middle)), shader_path(value.substr(middle + 1))};
        if (remap.from.empty() || remap.to.empty())
            diagnostics.warn(origin, "bad-remap",
                             concat(excerpt(key), " must be two textures, as in \"old;new\" or \"*;new\", not ",
                                    excerpt(value), "; ignored"));
        else
            remaps.push_back(std::move(remap));
    }
    return remaps;
}

const Remap* remap_for(std::string_view material, std::span<const Remap> remaps) {
    const std::string name = shader_path(material);
    const Remap* for_all = nullptr;
    for (const Remap& remap : remaps) {
        if (equal_ignoring_case(remap.from, name))
            return &remap;
        if (remap.from == "*")
            for_all = &remap;
    }
    return for_all;
}

}  // namespace levelc::passes
