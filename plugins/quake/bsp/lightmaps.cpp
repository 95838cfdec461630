// A face's lightmap is a grid in its texture's space, with a sample every 16 texels. Its size is not stored: it runs
// from the last grid line before the face to the first one after it.
#include "plugins/quake/bsp/lightmaps.hpp"

#include "framework/game/options.hpp"
#include "plugins/quake/bsp/faces.hpp"
#include "plugins/quake/bsp/materials.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::bsp {
namespace {

using Styles = std::bitset<no_style + 1>;

/// The styles below 32 flicker by themselves, and count as fully on. Each later one follows a lamp's switch.
Styles styles_that_start_on(std::span<const Entity> entities, Game game, Context& context) {
    constexpr double first_switched = 32;
    constexpr std::array families{"quake", "half-life", "quake2"};
    Styles on = Styles().set().reset(no_style);
    std::optional<std::vector<game::LampRule>> rules;
    for (const Entity& entity : entities) {
        const double style = number_of(entity, "style").value_or(0);
        if (style < first_switched || style >= no_style)
            continue;
        if (!rules)
            rules = game::parse_lamp_rules(context.option("game.lamps"));
        const game::LampTraits lamp = game::lamp_traits(entity, *rules, families[static_cast<std::size_t>(game)]);
        if (lamp.kind != game::LampKind::nothing && lamp.starts_off)
            on.reset(static_cast<std::size_t>(style));
    }
    return on;
}

StoredLight samples_of(const Source& source, Context& context) {
    using namespace std::string_view_literals;
    constexpr std::string_view lit_header = "QLIT\1\0\0\0"sv;
    const Level& level = source.level;
    if (level.game != Game::quake || level.light.empty())
        return {level.light, 3};
    const std::string name = concat(stem_of(source.file.path), ".lit");
    std::optional<File> lit = context.read_file(concat(folder_of(source.file.path), name));
    const bool lies_beside = lit.has_value();
    if (!lit)
        lit = context.game_file("maps/" + name);
    if (lit && lit->bytes.starts_with(lit_header) && lit->bytes.size() == lit_header.size() + 3 * level.light.size())
        return {lit->bytes.substr(lit_header.size()), 3, 3};
    if (lit && lies_beside)
        context.warn(at_offset(lit->id, 0), "bad-lit",
                     concat("this is not a .lit of version 1 with the level's ", level.light.size(),
                            " samples; its colours are not used"));
    return level.light_colors.size() == 3 * level.light.size() ? StoredLight{level.light_colors, 3, 3}
                                                               : StoredLight{level.light};
}

/// Where a face's samples lie: at the whole numbers of `projection`, from 0 on.
struct Grid {
    Projection projection;
    ImageSize size;
};

Grid grid_of(const Face& face, const Level& level) {
    if (face.light.own_mapping)
        return {*face.light.own_mapping, face.light.own_size};
    Grid grid{level.mappings[face.mapping].projection, {}};
    const auto fit = [&](TextureAxis& axis) {
        double low = Box::far, high = -Box::far;
        for (const Vec3& corner : part_of(level.corners, face.corners)) {
            // Compilers and engines round just here, and one sample more or less would shear the whole lightmap.
            const double place = static_cast<float>(geometry::texel_at(axis, corner)) / face.light.texels_apart;
            low = std::min(low, std::floor(place));
            high = std::max(high, std::ceil(place));
        }
        axis = {axis.direction, axis.offset / face.light.texels_apart - low, face.light.texels_apart};
        return static_cast<std::uint32_t>(std::min<double>(high - low + 1, limits::light_samples));
    };
    grid.size = {fit(grid.projection.u), fit(grid.projection.v)};
    return grid;
}

/// Nothing if it would run past the end of the samples.
std::optional<Lightmap> summed_lightmap(const Face& face, ImageSize size, const StoredLight& samples,
                                        const Source& source) {
    const std::size_t count = std::size_t{size.width} * size.height, layer_size = count * samples.bytes_each;
    const std::size_t start = face.light.offset * samples.offset_scale;
    const auto layers =
        static_cast<std::size_t>(std::ranges::find(face.light.styles, no_style) - face.light.styles.begin());
    if (start > samples.bytes.size())
        throw Error(face.origin, "bad-index",
                    concat("this face's light starts at byte ", face.light.offset, ", and the level has ",
                           source.level.light.size()));
    if (layers * layer_size > samples.bytes.size() - start)
        return std::nullopt;
    source.samples.spend(count);
    Lightmap lightmap{size.width, size.height, std::vector<float>(3 * count)};
    for (std::size_t layer = 0; layer < layers; ++layer) {
        if (!samples.styles_on[face.light.styles[layer]])
            continue;
        const std::string_view bytes = samples.bytes.substr(start + layer * layer_size, layer_size);
        const auto add = [](float sum, char stored) {
            return sum + static_cast<float>(static_cast<std::uint8_t>(stored)) / neutral_light;
        };
        if (samples.bytes_each == 3)
            std::ranges::transform(lightmap.rgb, bytes, lightmap.rgb.begin(), add);
        else
            for (std::size_t i = 0; i < count; ++i)
                std::fill_n(&lightmap.rgb[3 * i], 3, add(lightmap.rgb[3 * i], bytes[i]));
    }
    return lightmap;
}

/// Quake stores nothing for a face that no light reaches, and nothing for one that needs none.
double factor_without_lightmap(const Face& face, const Level& level) {
    constexpr std::uint32_t special = 1;
    const Mapping& mapping = level.mappings[face.mapping];
    const Texture& texture = level.textures[mapping.texture];
    const bool needs_none = (mapping.flags & special) != 0 || is_liquid(texture) || is_sky(texture);
    return level.game == Game::quake2 || needs_none ? 1 : 0;
}

}  // namespace

StoredLight find_stored_light(const Source& source, std::span<const Entity> entities, Context& context) {
    StoredLight stored = samples_of(source, context);
    stored.styles_on = styles_that_start_on(entities, source.level.game, context);
    return stored;
}

Lighting light_of_faces(const Source& source, const StoredLight& stored, Diagnostics& diagnostics) {
    const Level& level = source.level;
    Lighting light;
    if (level.light.empty())
        return light;
    light.faces.reserve(level.faces.size());
    const Allowance corners(limits::elements, "corners of polygons", source.file.id);
    for (const Instance& instance : source.instances) {
        for (const Face& face : part_of(level.faces, instance.model->faces)) {
            corners.spend(std::max<Index>(face.corners.count, 1));
            const geometry::Winding winding = winding_of(face, level);
            if (winding.empty())
                continue;
            LitFace& lit = light.faces.emplace_back(LitFace{.entity = instance.entity});
            double factor = factor_without_lightmap(face, level);
            const Grid grid = grid_of(face, level);
            if (face.light.offset != none && face.light.styles[0] != no_style) {
                if (auto lightmap = summed_lightmap(face, grid.size, stored, source)) {
                    lit.lightmap = static_cast<Index>(light.lightmaps.size());
                    light.lightmaps.push_back(std::move(*lightmap));
                } else {
                    diagnostics.warn(face.origin, "short-lightmap",
                                     "this face's light runs past the end of the level's; it is shown without light");
                }
                factor = 1;
            }
            lit.corners.reserve(winding.size());
            for (const Vec3& corner : winding)
                lit.corners.push_back({corner + instance.offset,
                                       geometry::texel_at(grid.projection, corner) + Vec2{0.5, 0.5},
                                       {factor, factor, factor}});
        }
    }
    return light;
}

}  // namespace levelc::bsp
