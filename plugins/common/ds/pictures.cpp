#include "plugins/common/ds/pictures.hpp"

#include "plugins/common/ds/fixed.hpp"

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

// ---- Skies ----

/// The left or the right square of an image that is twice as wide as it is high.
Image half_of(const Image& image, std::size_t half) {
    Image square{image.height, image.height};
    const std::size_t row = std::size_t{4} * square.width;
    for (std::size_t y = 0; y < square.height; ++y)
        std::copy_n(&image.rgba[(2 * y + half) * row], row, std::back_inserter(square.rgba));
    return square;
}

/// A Quake sky is two squares: clouds on black, and what lies behind them. Null if the image is not such a sky.
std::shared_ptr<const Image> clouds_of(const Image& image) {
    if (image.width != 2 * image.height)
        return nullptr;
    Image clouds = half_of(image, 0);
    std::size_t gaps = 0;
    for (std::size_t at = 0; at < clouds.rgba.size(); at += 4) {
        std::uint8_t* pixel = &clouds.rgba[at];
        pixel[3] = (pixel[0] | pixel[1] | pixel[2]) == 0 ? 0 : pixel[3];
        gaps += pixel[3] == 0 ? 1 : 0;
    }
    return gaps > clouds.rgba.size() / 4 / 16 ? std::make_shared<const Image>(std::move(clouds)) : nullptr;
}

/// Games keep a box's six images in different folders, and differ on the underscore.
std::optional<std::array<Picture, 6>> find_box_sides(std::string_view name, const ImageFinder& find) {
    for (const std::string_view folder : {"gfx/env/", "env/", ""}) {
        for (const std::string_view joint : {"", "_"}) {
            std::array<Picture, 6> sides;
            std::size_t found = 0;
            for (const std::string_view suffix : {"rt", "lf", "bk", "ft", "up", "dn"}) {
                const std::string side = concat(folder, name, joint, suffix);
                if (auto image = find(side))
                    sides[found++] = {.name = side, .image = image, .longest_side = longest_sky_side, .repeats = false};
                else
                    break;
            }
            if (found == sides.size())
                return sides;
        }
    }
    return std::nullopt;
}

void add_sky_box(Album& album, const Entity& world, const ImageFinder& find, Diagnostics& diagnostics) {
    for (const std::string_view key : {"sky", "_sky", "skyname"}) {
        const Property* name = find_property(world, key);
        if (name == nullptr || trimmed(name->value).empty())
            continue;
        if (const auto sides = find_box_sides(trimmed(name->value), find)) {
            album.main_sky = count_of(album.skies);
            Sky& box = album.skies.emplace_back(Sky{.is_box = true});
            for (const Picture& side : *sides)
                box.pictures.push_back(add_picture(album, side));
        } else {
            diagnostics.warn(name->origin, "missing-sky",
                             concat("the sky box ", excerpt(name->value), " needs six images such as ",
                                    excerpt(concat("env/", name->value, "rt")),
                                    " (rt, lf, ft, bk, up, dn); sky faces show their own texture instead"));
        }
        return;
    }
}

/// Makes a sky of a picture that sky faces wear. It stays their texture, since a reader without skies draws them.
void add_sky_for(Album& album, Index index, const MaterialUse& use, bool wants_sky) {
    constexpr double quake_speed = 8.0 / 128;  // of the back layer; the clouds go twice as fast
    Picture& picture = album.pictures[index];
    const std::shared_ptr<const Image> clouds = use.as_surface ? nullptr : clouds_of(*picture.image);
    if (clouds) {
        picture.image = std::make_shared<const Image>(half_of(*picture.image, 1));
        picture.source.width /= 2;
        picture.span.x *= 2;
    }
    if (!wants_sky)
        return;
    if (album.main_sky != none && album.skies[album.main_sky].is_box) {
        picture.sky = album.main_sky;
        picture.longest_side = use.as_surface ? largest_side : 32;
        return;
    }
    picture.sky = count_of(album.skies);
    picture.longest_side = longest_sky_side;
    picture.scroll = use.as_surface ? 0 : quake_speed;
    album.main_sky = std::min(album.main_sky, picture.sky);
    Sky& dome = album.skies.emplace_back(Sky{.pictures = {index}});
    if (clouds)
        dome.pictures.push_back(add_picture(album, {.name = picture.name + " clouds",
                                                    .image = clouds,
                                                    .wish = picture.wish,
                                                    .longest_side = longest_sky_side,
                                                    .scroll = 2 * quake_speed}));
}

// ---- Animations: +0name to +9name take turns, and +aname to +jname are their alternates. ----

constexpr std::string_view frame_marks[] = {"0123456789", "abcdefghij"};

/// Where the frame's mark is in the name; nothing for a still image.
std::optional<std::size_t> frame_mark_at(std::string_view name) {
    const std::size_t plus = name.find_last_of("/\\") + 1;
    if (name.size() < plus + 2 || name[plus] != '+')
        return std::nullopt;
    const char mark = lower(name[plus + 1]);
    return is_digit(mark) || (mark >= 'a' && mark <= 'j') ? std::optional(plus + 1) : std::nullopt;
}

struct Animation {
    std::vector<Index> worn;       // its pictures that are materials
    std::array<bool, 2> wanted{};  // the digits' frames, and the letters'
};

void add_frames(Album& album, const Animation& animation, const ImageFinder& find) {
    const Index leader = animation.worn[0];
    std::string name = album.pictures[leader].name;
    const std::size_t mark_at = frame_mark_at(name).value_or(0);
    const auto mark_of = [&](Index picture) { return lower(album.pictures[picture].name[mark_at]); };
    std::array<std::vector<Index>, 2> frames;
    for (std::size_t set = 0; set < 2; ++set) {
        for (const char mark : animation.wanted[set] ? frame_marks[set] : "") {
            name[mark_at] = mark;
            if (const auto worn = std::ranges::find(animation.worn, mark, mark_of); worn != animation.worn.end())
                frames[set].push_back(*worn);
            else if (auto image = find(name))
                frames[set].push_back(add_picture(album, {.name = name, .image = std::move(image)}));
        }
        for (const Index frame : frames[set])
            album.pictures[frame].leader = leader;
    }
    for (const Index worn : animation.worn) {
        const std::size_t own = is_digit(mark_of(worn)) ? 0 : 1;
        album.pictures[worn].leader = leader;
        album.pictures[worn].alternates = frames[1 - own];
        if (frames[own].size() > 1)
            album.pictures[worn].frames = frames[own];
    }
}

void add_animations(Album& album, const Scene& scene, std::span<const MaterialUse> uses, const ImageFinder& find) {
    std::map<std::string, Animation> animations;  // by the name without its mark
    for (Index i = 0; i < uses.size(); ++i) {
        const Material& material = scene.materials[i];
        const auto mark_at = frame_mark_at(material.name);
        if (!mark_at || material.plain_name || album.of_material[i] == none)
            continue;
        Animation& animation = animations[lower(material.name).erase(*mark_at, 1)];
        animation.worn.push_back(album.of_material[i]);
        animation.wanted[is_digit(material.name[*mark_at]) ? 0 : 1] = true;
        if (uses[i].on_object)
            animation.wanted = {true, true};
    }
    for (const auto& [name, animation] : animations)
        add_frames(album, animation, find);
}

Picture picture_of(const Material& material, const MaterialUse& use) {
    static const auto blank = std::make_shared<const Image>(Image{1, 1, {255, 255, 255, 255}});
    const std::shared_ptr<const Image>& image = material.image ? material.image : blank;
    const ImageSize source = material.image ? texel_size_of(material) : size_of(*blank);
    return {.name = material.name,
            .image = image,
            .source = source,
            .wish = material.storage,
            .span = {use.span.x / source.width, use.span.y / source.height},
            .sways = material.surface.contents == Contents::liquid};
}

}  // namespace

Index add_picture(Album& album, Picture picture) {
    picture.leader = count_of(album.pictures);
    album.pictures.push_back(std::move(picture));
    return album.pictures.back().leader;
}

std::vector<Index> named_models(const Scene& scene) {
    std::vector<Index> models;
    for (const Record& record : scene.records)
        if (record.model != none)
            models.push_back(record.model);
    std::ranges::sort(models);
    models.erase(std::unique(models.begin(), models.end()), models.end());
    return models;
}

const Entity& world_of(const Scene& scene) {
    static const Entity nothing;
    const auto world = std::ranges::find(scene.entities, Role::world, &Entity::role);
    return world != scene.entities.end() ? *world : nothing;
}

Album collect_pictures(const Scene& scene, const DsOptions& options, const ImageFinder& find,
                       Diagnostics& diagnostics) {
    std::vector<MaterialUse> uses(scene.materials.size());
    note_uses(uses, scene, scene.mesh);
    for (const Index model : named_models(scene))
        note_uses(uses, scene, scene.models[model]);

    Album album{.of_material = std::vector<Index>(uses.size(), none)};
    for (Index i = 0; i < uses.size(); ++i) {
        const bool is_listed = i < scene.texture_count && i < options.listed_textures.size() &&
                               std::ranges::count(options.listed_textures, scene.materials[i].name) > 0;
        if (is_listed || uses[i].as_sky || uses[i].as_surface)
            album.of_material[i] = add_picture(album, picture_of(scene.materials[i], uses[i]));
    }
    add_animations(album, scene, uses, find);
    if (options.sky)
        add_sky_box(album, world_of(scene), find, diagnostics);
    for (Index i = 0; i < uses.size(); ++i)
        if (uses[i].as_sky)
            add_sky_for(album, album.of_material[i], uses[i], options.sky);
    return album;
}

}  // namespace levelc::lunx
