#include "plugins/lunx/textures.hpp"

#include "plugins/lunx/brightness.hpp"
#include "plugins/lunx/fixed.hpp"
#include "plugins/lunx/images.hpp"

#include <levelc/geometry/winding.hpp>
#include <levelc/parallel.hpp>

#include <bit>
#include <numbers>

namespace levelc::lunx {
namespace {

/// How a material is used.
struct Usage {
    Index material = 0;
    double area = 0;
    Vec2 span{};  // the most texels that one polygon covers
};

/// One way to store an image.
struct Version {
    Texture texture;
    double error = 0;  // the mean squared difference from the best
};

struct Candidate {
    Usage usage;
    Image best{};  // sides are powers of two
    Vec2 scale{};  // from the source's texels to those of `best`
    bool shrunk_at_once = false;
    std::vector<Version> versions{};  // ever smaller; the last is the one in use
    std::optional<Version> next{};
};

struct Memory {
    std::int64_t texels = 0, palettes = 0;
};

std::vector<Usage> usages_of(const Scene& scene) {
    std::vector<Usage> usages(scene.materials.size(), Usage{none});
    for (const Polygon& polygon : scene.mesh.polygons) {
        if (!polygon.drawn)
            continue;
        geometry::Winding outline;
        Box texels;
        for (const Corner& corner : polygon.corners) {
            outline.push_back(corner.position);
            extend(texels, Vec3{corner.texel.x, corner.texel.y, 0});
        }
        Usage& usage = usages[polygon.material];
        usage.material = polygon.material;
        usage.area += geometry::area(outline);
        usage.span = {std::max(usage.span.x, texels.max.x - texels.min.x),
                      std::max(usage.span.y, texels.max.y - texels.min.y)};
    }
    std::erase_if(usages, [](const Usage& usage) { return usage.material == none; });
    return usages;
}

/// The nearest power of two, unless stretching to it would take a polygon's texels out of the hardware's range.
std::uint32_t side_for(std::uint32_t side, double span, std::uint32_t longest) {
    const std::uint32_t below = std::bit_floor(side), above = 2 * below;
    const bool stretches = side > below * std::numbers::sqrt2 && span * above / side + above < 4096;
    return std::min(stretches ? above : below, longest);
}

/// Images far beyond the budget are shrunk at once, since weighing each of their steps would take minutes.
std::uint32_t longest_side_for(std::span<const Usage> usages, const Scene& scene, std::int64_t budget) {
    std::uint32_t longest = largest_side;
    for (; longest > 128; longest /= 2) {
        std::int64_t texels = 0;
        for (const Usage& usage : usages) {
            const Image& image = *scene.materials[usage.material].image;
            texels += std::int64_t{std::min(image.width, longest)} * std::min(image.height, longest);
        }
        if (texels <= 8 * budget)
            break;
    }
    return longest;
}

Candidate candidate_for(const Usage& usage, const Material& material, std::uint32_t longest, const Curve& curve) {
    const bool is_sky = material.surface.look == Look::sky;
    const Image sky = is_sky ? with_sky_layers_joined(*material.image) : Image(),
                &source = is_sky ? sky : *material.image;
    const ImageSize size{side_for(source.width, usage.span.x, longest), side_for(source.height, usage.span.y, longest)};
    Candidate candidate{usage,
                        tiled_to_smallest(brightened(resized(source, size), curve)),
                        {1.0 * size.width / source.width, 1.0 * size.height / source.height},
                        std::max(source.width, source.height) > longest};
    candidate.versions.push_back({encode_texture(candidate.best, fitting_format(candidate.best))});
    return candidate;
}

Version version_of(const Image& best, ImageSize size, Format format) {
    Version version{encode_texture(resized(best, size), format)};
    const Image shown = decode_texture(version.texture);
    for (std::size_t y = 0; y < best.height; ++y) {
        for (std::size_t x = 0; x < best.width; ++x) {
            const std::uint8_t* wanted = &best.rgba[4 * (y * best.width + x)];
            const std::uint8_t* got =
                &shown.rgba[4 * (y * size.height / best.height * size.width + x * size.width / best.width)];
            for (std::size_t channel = wanted[3] == 0 ? 3 : 0; channel < 4; ++channel)
                version.error += (wanted[channel] - got[channel]) * (wanted[channel] - got[channel]);
        }
    }
    version.error /= static_cast<double>(best.rgba.size());
    return version;
}

/// Colours go before texels: 16 well-chosen ones show less than a halved side does.
std::optional<Version> next_version(const Candidate& candidate, bool for_palettes) {
    const Texture& now = candidate.versions.back().texture;
    const auto [width, height] = now.size;
    if (now.format == Format::direct)
        return for_palettes ? std::nullopt : std::optional(version_of(candidate.best, now.size, Format::colors_256));
    if (now.format == Format::colors_256)
        return version_of(candidate.best, now.size, Format::colors_16);
    if (!for_palettes && std::max(width, height) > smallest_side)
        return version_of(candidate.best, width > height ? ImageSize{width / 2, height} : ImageSize{width, height / 2},
                          now.format);
    if (now.format == Format::colors_16)
        return version_of(candidate.best, now.size, Format::colors_4);
    return std::nullopt;
}

Memory memory_of(const Texture& texture) { return {4 * std::ssize(texture.texels), 4 * std::ssize(texture.palette)}; }

Memory exchanged(const Memory& used, const Texture& old, const Texture& fresh) {
    return {used.texels - memory_of(old).texels + memory_of(fresh).texels,
            used.palettes - memory_of(old).palettes + memory_of(fresh).palettes};
}

/// A step that would leave a tenth of the budget idle comes after all others. Then: what it spoils, over all the area
/// that the image covers, for each missing byte that it frees.
std::pair<int, double> price_of_next(const Candidate& candidate, std::int64_t Memory::* scarce, const Memory& used,
                                     const Memory& budget) {
    if (!candidate.next)
        return {2, 0};
    const Version &now = candidate.versions.back(), &next = *candidate.next;
    const std::int64_t freed = memory_of(now.texture).*scarce - memory_of(next.texture).*scarce;
    const std::int64_t missing = used.*scarce - budget.*scarce;
    const double loss = candidate.usage.area * (std::max(next.error - now.error, 0.0) + 1);
    return {freed - missing > budget.*scarce / 10 ? 1 : 0,
            loss / static_cast<double>(std::clamp<std::int64_t>(freed, 1, missing))};
}

/// Takes the cheapest steps until one kind of memory suffices, and lists the candidates that took them.
void reduce(std::span<Candidate> candidates, std::int64_t Memory::* scarce, const Memory& budget, Memory& used,
            std::vector<Candidate*>& steps, Context& context) {
    if (used.*scarce <= budget.*scarce)
        return;
    const bool for_palettes = scarce == &Memory::palettes;
    parallel_for(candidates.size(), context.jobs(), 4,
                 [&](std::size_t i) { candidates[i].next = next_version(candidates[i], for_palettes); });
    while (used.*scarce > budget.*scarce) {
        Candidate& cheapest = *std::ranges::min_element(
            candidates, {}, [&](const Candidate& c) { return price_of_next(c, scarce, used, budget); });
        if (!cheapest.next)
            throw Error({context.input().id}, "texture-memory",
                        concat("at their smallest, the ", for_palettes ? "palettes" : "texels", " of ",
                               counted(candidates.size(), "image", "images"), " take ", used.*scarce,
                               " bytes, and the limit is ", budget.*scarce, "; use fewer textures, or raise ",
                               for_palettes ? "lunx.palette_memory" : "lunx.texture_memory"));
        used = exchanged(used, cheapest.versions.back().texture, cheapest.next->texture);
        cheapest.versions.push_back(std::move(*cheapest.next));
        cheapest.next = next_version(cheapest, for_palettes);
        steps.push_back(&cheapest);
    }
}

void fit_into(std::span<Candidate> candidates, const Memory& budget, Context& context) {
    Memory used;
    for (const Candidate& candidate : candidates)
        used = exchanged(used, {}, candidate.versions.back().texture);
    std::vector<Candidate*> steps;
    reduce(candidates, &Memory::texels, budget, used, steps, context);
    reduce(candidates, &Memory::palettes, budget, used, steps, context);

    // The last step may have freed far more than was needed, so take back what fits, dearest first.
    std::ranges::reverse(steps);
    for (Candidate* candidate : steps) {
        std::vector<Version>& versions = candidate->versions;
        const Memory restored = exchanged(used, versions.back().texture, versions[versions.size() - 2].texture);
        if (restored.texels <= budget.texels && restored.palettes <= budget.palettes) {
            used = restored;
            versions.pop_back();
        }
    }
}

lunx_range append_words(Words& section, const Words& words) {
    section.insert(section.end(), words.begin(), words.end());
    return {count_of(section) - count_of(words), count_of(words)};
}

void report_textures(const Level& level, std::span<const Candidate> candidates, Context& context) {
    const auto reduced = std::ranges::count_if(candidates, [](const Candidate& candidate) {
        return candidate.versions.size() > 1 || candidate.shrunk_at_once;
    });
    context.measure("lunx.texture_memory", concat(4 * level.texels.size()));
    context.measure("lunx.palette_memory", concat(4 * level.palettes.size()));
    context.measure("lunx.reduced_images", concat(reduced));
    if (reduced > 0)
        context.summarize(concat("reduced ", reduced, " of ", counted(candidates.size(), "image", "images"),
                                 " (lunx.texture_memory)"));
}

}  // namespace

std::vector<TextureUse> add_textures(Level& level, const Scene& scene, Context& context) {
    const Memory budget{context.integer("lunx.texture_memory"), context.integer("lunx.palette_memory")};
    const std::vector<Usage> usages = usages_of(scene);
    const std::uint32_t longest = longest_side_for(usages, scene, budget.texels);
    const Curve curve = gamma_curve(context);
    std::vector<Candidate> candidates(usages.size());
    parallel_for(usages.size(), context.jobs(), 4, [&](std::size_t i) {
        candidates[i] = candidate_for(usages[i], scene.materials[usages[i].material], longest, curve);
    });
    fit_into(candidates, budget, context);

    std::vector<TextureUse> uses(scene.materials.size());
    for (const Candidate& candidate : candidates) {
        const Material& material = scene.materials[candidate.usage.material];
        const Texture& texture = candidate.versions.back().texture;
        const Vec2 scale{candidate.scale.x * texture.size.width / candidate.best.width,
                         candidate.scale.y * texture.size.height / candidate.best.height};
        uses[candidate.usage.material] = {count_of(level.textures), scale, texture.size};
        level.textures.push_back({level.strings.add(material.name),
                                  texture_parameters(texture),
                                  append_words(level.texels, texture.texels),
                                  {},
                                  material.image->width,
                                  material.image->height});
    }
    // The hardware finds palettes of four colours only in the first 64 KiB.
    for (const bool four_colors : {true, false})
        for (std::size_t i = 0; i < candidates.size(); ++i)
            if (const Texture& texture = candidates[i].versions.back().texture;
                (texture.format == Format::colors_4) == four_colors && !texture.palette.empty())
                level.textures[i].palette = append_words(level.palettes, texture.palette);
    report_textures(level, candidates, context);
    return uses;
}

}  // namespace levelc::lunx
