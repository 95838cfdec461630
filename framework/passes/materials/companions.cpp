#include "framework/passes/materials/companions.hpp"

#include "framework/game/animated_images.hpp"

#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

/// Games keep a box's six images in different folders, and differ on the underscore. Empty unless all are found.
std::vector<NamedImage> find_box_sides(std::string_view name, const ImageForm& form, const ImageLookup& images) {
    constexpr std::array suffixes{"rt", "lf", "bk", "ft", "up", "dn"};
    for (const std::string_view folder : {"gfx/env/", "env/", ""}) {
        for (const std::string_view joint : {"", "_"}) {
            std::vector<NamedImage> sides;
            for (const std::string_view suffix : suffixes) {
                NamedImage side{concat(folder, name, joint, suffix)};
                side.image = images.reduced(side.name, form.longest_side);
                if (!side.image)
                    break;
                sides.push_back(std::move(side));
            }
            if (sides.size() == suffixes.size())
                return sides;
        }
    }
    return {};
}

}  // namespace

void load_frames(Scene& scene, const ImageForm& form, const ImageLookup& images) {
    for (Material& material : std::span(scene.materials).first(scene.texture_count)) {
        const std::optional<std::size_t> mark_at = game::frame_mark_at(material.name);
        if (!mark_at || material.plain_name || !material.frames.empty())  // a reader may bring them
            continue;
        std::string name = material.name;
        for (const std::string_view marks : game::frame_marks) {
            for (const char mark : marks) {
                name[*mark_at] = mark;
                if (auto image = images.reduced(name, form.longest_side))
                    material.frames.push_back({name, std::move(image)});
            }
        }
    }
}

void load_sky_box(Scene& scene, const ImageForm& form, const ImageLookup& images, Diagnostics& diagnostics) {
    for (const std::string_view key : {"sky", "_sky", "skyname"}) {
        const Property* name = find_property(world_of(scene), key);
        if (name == nullptr || trimmed(name->value).empty())
            continue;
        scene.sky_box = find_box_sides(trimmed(name->value), form, images);
        if (scene.sky_box.empty())
            diagnostics.warn(name->origin, "missing-sky",
                             concat("the sky box ", excerpt(name->value), " needs six images such as ",
                                    excerpt(concat("env/", name->value, "rt")),
                                    " (rt, lf, ft, bk, up, dn); sky faces show their own texture instead"));
        return;
    }
}

}  // namespace levelc::passes
