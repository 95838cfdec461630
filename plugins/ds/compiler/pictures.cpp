#include "plugins/ds/compiler/pictures.hpp"

#include "framework/game/animated_images.hpp"
#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/entity.hpp>

#include <map>

namespace levelc::lunx {
namespace {

/// A quarter of a turn is 334 pixels on the screen.
constexpr std::uint32_t longest_sky_side = 256;

struct MaterialUse {
    bool as_sky = false, as_surface = false;
    bool on_object = false;  // on something that a game may switch to its alternate frames
    Vec2 span{};             // in texels
};

void note_uses(std::span<MaterialUse> uses, const Scene& scene, const Mesh& mesh) {
    const bool is_level = &mesh == &scene.mesh;
    for (const Polygon& polygon : mesh.polygons) {
        if (!polygon.drawn)
            continue;
        Box texels;
        for (const Corner& corner : polygon.corners)
            extend(texels, Vec3{corner.texel.x, corner.texel.y, 0});
        MaterialUse& use = uses[polygon.material];
        (is_level && polygon.look == Look::sky ? use.as_sky : use.as_surface) = true;
        use.on_object = use.on_object || !is_level || !is_static(scene.entities[polygon.entity]);
        use.span = {std::max(use.span.x, texels.max.x - texels.min.x),
                    std::max(use.span.y, texels.max.y - texels.min.y)};
    }
}

std::vector<MaterialUse> uses_of(const Scene& scene) {
    std::vector<MaterialUse> uses(scene.materials.size());
    note_uses(uses, scene, scene.mesh);
    for (const Index model : named_models(scene))
        note_uses(uses, scene, scene.models[model]);
    return uses;
}

// ---- Skies ----

void add_sky_box(Pictures& pictures, std::span<const NamedImage> sides) {
    pictures.main_sky = count_of(pictures.skies);
    Sky& box = pictures.skies.emplace_back(Sky{.is_box = true});
    for (const auto& [name, image] : sides)
        box.pictures.push_back(
            add_picture(pictures, {.name = name, .image = image, .longest_side = longest_sky_side, .repeats = false}));
}

/// Makes a sky of a picture that sky faces wear. It stays their texture, since a reader without skies draws them.
void add_sky_for(Pictures& pictures, Index index, const MaterialUse& use, bool is_layered, bool wants_sky) {
    constexpr double quake_speed = 8.0 / 128;  // of the back layer; the clouds go twice as fast
    Picture& picture = pictures.list[index];
    std::shared_ptr<const Image> clouds;
    if (is_layered && !use.as_surface) {
        game::SkyLayers layers = game::sky_layers_of(*picture.image);
        clouds = std::make_shared<const Image>(std::move(layers.clouds));
        picture.image = std::make_shared<const Image>(std::move(layers.back));
        picture.source.width /= 2;
        picture.span.x *= 2;
    }
    if (!wants_sky)
        return;
    if (pictures.main_sky != none && pictures.skies[pictures.main_sky].is_box) {
        picture.sky = pictures.main_sky;
        picture.longest_side = use.as_surface ? largest_side : 32;
        return;
    }
    picture.sky = count_of(pictures.skies);
    picture.longest_side = longest_sky_side;
    picture.scroll = use.as_surface ? 0 : quake_speed;
    pictures.main_sky = std::min(pictures.main_sky, picture.sky);
    Sky& dome = pictures.skies.emplace_back(Sky{.pictures = {index}});
    if (clouds)
        dome.pictures.push_back(add_picture(pictures, {.name = picture.name + " clouds",
                                                       .image = clouds,
                                                       .storage = picture.storage,
                                                       .longest_side = longest_sky_side,
                                                       .scroll = 2 * quake_speed}));
}

// ---- Animations ----

struct Animation {
    std::vector<Index> worn;            // its pictures that are materials
    std::span<const NamedImage> found;  // all that there are images for
    std::array<bool, 2> wanted{};       // the digits' frames, and the letters'
};

void add_frames(Pictures& pictures, const Animation& animation) {
    const Index leader = animation.worn[0];
    const std::size_t mark_at = game::frame_mark_at(pictures.list[leader].name).value_or(0);
    const auto mark_of = [&](Index picture) { return lower(pictures.list[picture].name[mark_at]); };
    std::array<std::vector<Index>, 2> frames;
    for (std::size_t set = 0; set < 2; ++set) {
        for (const char mark : animation.wanted[set] ? game::frame_marks[set] : "") {
            const auto found =
                std::ranges::find(animation.found, mark, [&](const NamedImage& frame) { return frame.name[mark_at]; });
            if (const auto worn = std::ranges::find(animation.worn, mark, mark_of); worn != animation.worn.end())
                frames[set].push_back(*worn);
            else if (found != animation.found.end())
                frames[set].push_back(add_picture(pictures, {.name = found->name, .image = found->image}));
        }
        for (const Index frame : frames[set])
            pictures.list[frame].leader = leader;
    }
    for (const Index worn : animation.worn) {
        const std::size_t own = is_digit(mark_of(worn)) ? 0 : 1;
        pictures.list[worn].leader = leader;
        pictures.list[worn].alternates = frames[1 - own];
        if (frames[own].size() > 1)
            pictures.list[worn].frames = frames[own];
    }
}

void add_animations(Pictures& pictures, const Scene& scene, std::span<const MaterialUse> uses) {
    std::map<std::string, Animation> animations;  // by the name without its mark
    for (Index i = 0; i < uses.size(); ++i) {
        const Material& material = scene.materials[i];
        const auto mark_at = game::frame_mark_at(material.name);
        if (!mark_at || material.plain_name || pictures.of_material[i] == none)
            continue;
        Animation& animation = animations[lower(material.name).erase(*mark_at, 1)];
        if (animation.worn.empty())
            animation.found = material.frames;
        animation.worn.push_back(pictures.of_material[i]);
        animation.wanted[is_digit(material.name[*mark_at]) ? 0 : 1] = true;
        if (uses[i].on_object)
            animation.wanted = {true, true};
    }
    for (const auto& [name, animation] : animations)
        add_frames(pictures, animation);
}

Picture picture_of(const Material& material, const MaterialUse& use) {
    static const auto blank = std::make_shared<const Image>(Image{1, 1, {255, 255, 255, 255}});
    const std::shared_ptr<const Image>& image = material.image ? material.image : blank;
    const ImageSize source = material.image ? texel_size_of(material) : size_of(*blank);
    return {.name = material.name,
            .image = image,
            .source = source,
            .storage = material.storage,
            .span = {use.span.x / source.width, use.span.y / source.height},
            .sways = material.surface.contents == Contents::liquid};
}

}  // namespace

Index add_picture(Pictures& pictures, Picture picture) {
    picture.leader = count_of(pictures.list);
    pictures.list.push_back(std::move(picture));
    return pictures.list.back().leader;
}

std::vector<Index> named_models(const Scene& scene) {
    std::vector<Index> models;
    for (Index i = 0; i < scene.models.size(); ++i)
        if (!scene.models[i].class_name.empty())
            models.push_back(i);
    return models;
}

Pictures plain_pictures(const Scene& scene) {
    const std::vector<MaterialUse> uses = uses_of(scene);
    Pictures pictures{.of_material = std::vector<Index>(uses.size(), none)};
    for (Index i = 0; i < scene.texture_count; ++i) {
        Picture picture = picture_of(scene.materials[i], uses[i]);
        picture.sways = false;
        pictures.of_material[i] = add_picture(pictures, std::move(picture));
    }
    return pictures;
}

Pictures collect_pictures(const Scene& scene, const DsOptions& options) {
    const std::vector<MaterialUse> uses = uses_of(scene);
    Pictures pictures{.of_material = std::vector<Index>(uses.size(), none)};
    for (Index i = 0; i < uses.size(); ++i) {
        const bool is_listed = i < scene.texture_count && i < options.listed_textures.size() &&
                               std::ranges::count(options.listed_textures, scene.materials[i].name) > 0;
        if (is_listed || uses[i].as_sky || uses[i].as_surface)
            pictures.of_material[i] = add_picture(pictures, picture_of(scene.materials[i], uses[i]));
    }
    add_animations(pictures, scene, uses);
    if (!scene.sky_box.empty())
        add_sky_box(pictures, scene.sky_box);
    for (Index i = 0; i < uses.size(); ++i)
        if (uses[i].as_sky)
            add_sky_for(pictures, pictures.of_material[i], uses[i], scene.materials[i].layered_sky, options.sky);
    return pictures;
}

}  // namespace levelc::lunx
