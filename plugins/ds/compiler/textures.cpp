// Each picture can be stored at its full size or with sides halved again and again, in one of several formats. What
// such a version loses is its squared error on the screen, which is the sum of two parts:
//
//   - each halving's error, but only over the share of the screen where the picture appears large enough to show it;
//   - the format's error, over all of its share. It is measured at the full size, and taken to hold for the others.
//
// So every version has a price after one pass over the sizes and one over the formats, and only the chosen one is made.
// The frames of an animation wear the same texel coordinates, so they are one set and get one size.
#include "plugins/ds/compiler/textures.hpp"

#include "formats/lunx/compression.hpp"
#include "plugins/ds/compiler/conversions.hpp"
#include "plugins/ds/compiler/fixed.hpp"
#include "plugins/ds/compiler/prominence.hpp"
#include "plugins/ds/compiler/shrink.hpp"
#include "plugins/ds/compiler/video_memory.hpp"

#include <levelc/parallel.hpp>

#include <bit>
#include <map>
#include <numbers>
#include <numeric>

namespace levelc::lunx {
namespace {

/// Added to the loss of any reduced version, and half as much again for each halving, so that no image is spoilt for a
/// few bytes because it is seldom seen. It equals an error of one step in 31 on 1/500 of the screen.
constexpr double loss_of_reducing = 0.13;

constexpr std::size_t texels_worth_a_thread = 1U << 16U;

struct Version {
    Format format = Format::direct;
    ImageSize size{};
    bool reduced = false;
};

struct PictureSet {
    std::vector<Index> pictures{};
    ImageStorage storage{};
    ImageSize untiled{};  // of the full size
    bool shrunk_at_once = false;
    Conversions conversions{};
    std::vector<Version> versions{};  // the first is the best
    std::size_t chosen = 0;
};

/// By the name of a set's first picture.
using KeptConversions = std::map<std::string, Conversions>;

std::vector<PictureSet> sets_of(const Pictures& pictures) {
    std::vector<PictureSet> sets(pictures.list.size());
    for (Index i = 0; i < pictures.list.size(); ++i) {
        PictureSet& set = sets[pictures.list[i].leader];
        set.pictures.push_back(i);
        if (set.storage == ImageStorage{})
            set.storage = pictures.list[i].storage;
    }
    std::erase_if(sets, [](const PictureSet& set) { return set.pictures.empty(); });
    return sets;
}

// ---- The full size ----

/// The nearest power of two, but less if a polygon of `span` repeats would take its texels out of the hardware's range.
std::uint32_t side_for(std::uint32_t side, double span, bool sways) {
    // The faces were cut so that their texels fit as they are. Otherwise they are centred, which may waste one repeat.
    const auto has_room = [&](std::uint32_t stored) {
        return (stored <= side && !sways) || (span + 1 + (sways ? 2 * sway_in_repeats : 0)) * stored < 4096;
    };
    std::uint32_t stored = std::bit_floor(side);
    stored *= side > stored * std::numbers::sqrt2 ? 2 : 1;
    while (stored > 1 && !has_room(stored))
        stored /= 2;
    return stored;
}

ImageSize full_size(const PictureSet& set, const Pictures& pictures) {
    ImageSize size{largest_side, largest_side};
    for (const Index index : set.pictures) {
        const Picture& picture = pictures.list[index];
        const bool is_worn = index == set.pictures[0] || picture.span.x > 0 || picture.span.y > 0;
        if (is_worn)
            size = {std::min(size.width, side_for(picture.image->width, picture.span.x, picture.sways)),
                    std::min(size.height, side_for(picture.image->height, picture.span.y, picture.sways))};
    }
    const std::uint32_t longest =
        std::min(pictures.list[set.pictures[0]].longest_side,
                 set.storage.size > 0 ? std::max(set.storage.size, smallest_side) : largest_side);
    while (std::max(size.width, size.height) > longest)
        size = {std::max(size.width / 2, 1U), std::max(size.height / 2, 1U)};
    // Compressed texels cannot cross from one slot into the next.
    if (set.storage.format == name_of(Format::compressed) && size.width * size.height > 4 * texture_slot_size)
        size.height /= 2;
    return size;
}

/// Images far beyond the budget are shrunk at once, since weighing them as they are would take minutes.
std::uint32_t longest_side_for(std::span<const PictureSet> sets, std::int64_t budget) {
    std::uint32_t longest = largest_side;
    for (; longest > 128; longest /= 2) {
        std::int64_t texels = 0;
        for (const PictureSet& set : sets)
            texels +=
                std::ssize(set.pictures) * std::min(set.untiled.width, longest) * std::min(set.untiled.height, longest);
        if (texels <= 8 * budget)
            break;
    }
    return longest;
}

/// A side below the hardware's least is repeated, which leaves the texel coordinates as they are.
Image tiled_to_smallest(Image image) {
    if (std::min(image.width, image.height) >= smallest_side)
        return image;
    Image tiled{std::max(image.width, smallest_side), std::max(image.height, smallest_side)};
    for (std::size_t y = 0; y < tiled.height; ++y)
        for (std::size_t x = 0; x < tiled.width; x += image.width)
            std::copy_n(&image.rgba[4 * (y % image.height) * image.width], 4 * image.width,
                        std::back_inserter(tiled.rgba));
    return tiled;
}

void make_best(PictureSet& set, const Pictures& pictures, std::uint32_t longest, const KeptConversions& kept) {
    set.shrunk_at_once = set.storage.size == 0 && std::max(set.untiled.width, set.untiled.height) > longest;
    if (set.shrunk_at_once)
        set.untiled = {std::min(set.untiled.width, longest), std::min(set.untiled.height, longest)};
    std::vector<std::shared_ptr<const Image>> images;
    for (const Index picture : set.pictures) {
        std::shared_ptr<const Image> image = pictures.list[picture].image;
        if (size_of(*image) != set.untiled || std::min(image->width, image->height) < smallest_side)
            image = std::make_shared<const Image>(tiled_to_smallest(shrunk(*image, set.untiled)));
        images.push_back(std::move(image));
    }
    const auto earlier = kept.find(pictures.list[set.pictures[0]].name);
    set.conversions =
        conversions_of(std::move(images), set.storage, earlier != kept.end() ? &earlier->second : nullptr);
    set.versions = {{set.conversions.best[0].format, set.conversions.best[0].size, set.shrunk_at_once}};
}

// ---- Smaller versions ----

Memory memory_of(const PictureSet& set, std::size_t version) {
    using enum Format;
    const auto [format, size, reduced] = set.versions[version];
    const std::size_t most_palette = format == compressed   ? compressed_palette_bytes(size)
                                     : format == colors_256 ? 512
                                     : format == a3i5       ? 64
                                     : format == colors_16  ? 32
                                     : format == colors_4   ? 16
                                                            : 0;
    Memory memory;
    for (const Texture& best : set.conversions.best)
        memory = memory + memory_for(format, size, version == 0 ? 4 * best.palette.size() : most_palette);
    return memory;
}

/// Lists the set's versions, and returns an encoding for each. Its first picture stands for the others.
std::vector<Encoding> weigh_versions(PictureSet& set, const Errors& errors, const Prominence& prominence) {
    const auto share_showing = [&](std::size_t texels) {  // more than that many
        const std::ptrdiff_t first = std::min(std::ptrdiff_t{std::countr_zero(texels)} + 1, std::ssize(prominence) - 1);
        return std::accumulate(prominence.begin() + first, prominence.end(), 0.0);
    };
    const double share = std::accumulate(prominence.begin(), prominence.end(), 0.0);
    set.versions.clear();
    std::vector<Encoding> encodings;
    ImageSize size = set.conversions.best[0].size;
    double halving_loss = 0;
    for (std::size_t halvings = 0;; ++halvings) {
        for (std::size_t i = 0; i < errors.formats.size(); ++i) {
            const bool is_compressed = errors.formats[i] == Format::compressed,
                       reduced = halvings > 0 || (i > 0 && !is_compressed);
            if (is_compressed && size.width * size.height > 4 * texture_slot_size)
                continue;
            const double format_error = std::max(errors.of_formats[i], errors.of_formats[0] + (i > 0 ? 1 : 0));
            set.versions.push_back({errors.formats[i], size, reduced || set.shrunk_at_once});
            encodings.push_back(
                {memory_of(set, encodings.size()),
                 set.storage.priority * (halving_loss + share * format_error + (reduced ? loss_of_reducing : 0))});
        }
        if (halvings == errors.of_halvings.size())
            return encodings;
        size = halved(size);
        halving_loss += loss_of_reducing / 2 + errors.of_halvings[halvings] * share_showing(size.width * size.height);
    }
}

Memory memory_of(std::span<const PictureSet> sets) {
    Memory used;
    for (const PictureSet& set : sets)
        used = used + memory_of(set, set.chosen);
    return used;
}

TexelLayout layout_of(std::span<const PictureSet> sets, std::size_t picture_count) {
    std::vector<TexelBlock> blocks(picture_count);
    for (const PictureSet& set : sets)
        for (const Index picture : set.pictures)
            blocks[picture] = {set.versions[set.chosen].format, set.versions[set.chosen].size};
    return lay_out_texels(blocks);
}

void choose_versions(std::span<PictureSet> sets, const Pictures& pictures, const Scene& scene,
                     const DsOptions& options) {
    Memory budget = memory_budget(options.texture_memory, options.palette_memory);
    const auto can_be_laid_out = [&] { return layout_of(sets, pictures.list.size()).end <= options.texture_memory; };
    if (fits_in(memory_of(sets), budget) && can_be_laid_out())
        return;
    std::vector<Prominence> prominences;
    std::vector<Errors> errors(sets.size());
    // The search for prominence is the longest task, so it starts first.
    parallel_for(1 + sets.size(), options.jobs, 1, [&](std::size_t task) {
        if (task == 0)
            prominences = measure_prominence(pictures, scene, options.jobs);
        else
            errors[task - 1] = errors_of(sets[task - 1].conversions, options.compress && budget.compressed > 0);
    });
    std::vector<std::vector<Encoding>> encodings;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        Prominence sum{};
        for (const Index picture : sets[i].pictures)
            std::ranges::transform(sum, prominences[picture], sum.begin(), std::plus());
        encodings.push_back(weigh_versions(sets[i], errors[i], sum));
    }
    // Compressed textures cut the memory into pieces, whose ends may go to waste.
    for (std::int64_t margin = 256;; margin *= 2) {
        const std::vector<std::size_t> picks = pick_encodings(encodings, budget);
        for (std::size_t i = 0; i < sets.size(); ++i)
            sets[i].chosen = picks[i];
        if (!fits_in(memory_of(sets), budget) || can_be_laid_out())
            return;
        budget.texels = options.texture_memory - margin;
    }
}

// ---- Storing ----

TexelLayout layout_of(std::span<const Texture> textures) {
    std::vector<TexelBlock> blocks;
    for (const Texture& texture : textures)
        blocks.push_back({texture.format, texture.size});
    return lay_out_texels(blocks);
}

void check_fit(std::span<const Texture> textures, const DsOptions& options, Diagnostics& faults) {
    const auto check = [&](std::int64_t bytes, std::int64_t limit, std::string_view what, std::string_view key) {
        if (bytes > limit)
            faults.report({Severity::error,
                           {options.input},
                           "texture-memory",
                           concat("at their smallest, the ", what, " of ", counted(textures.size(), "image", "images"),
                                  " take ", bytes, " bytes, and the limit is ", limit,
                                  "; use fewer textures, fix fewer sizes and formats in `surfaces`, or raise ", key)});
    };
    std::int64_t palette_bytes = 0;
    for (const Texture& texture : textures)
        palette_bytes += 4 * std::ssize(texture.palette);
    check(layout_of(textures).end, options.texture_memory, "texels", "lunx.texture_memory");
    check(palette_bytes, options.palette_memory, "palettes", "lunx.palette_memory");
}

void store_textures(Level& level, const Pictures& pictures, std::span<const Texture> textures) {
    const TexelLayout layout = layout_of(textures);
    level.texels.resize((layout.end + 3) / 4);
    for (std::size_t i = 0; i < textures.size(); ++i) {
        const Picture& picture = pictures.list[i];
        const std::uint32_t address = layout.addresses[i];
        std::ranges::copy(textures[i].texels, level.texels.begin() + address / 4);
        if (textures[i].format == Format::compressed)
            std::ranges::copy(textures[i].block_palettes, level.texels.begin() + block_palettes_address(address) / 4);
        level.textures.push_back(
            {.name = level.strings.add(picture.name),
             .parameters = texture_parameters(textures[i]) & ~(picture.repeats ? 0 : repeats_both_ways),
             .texels = {address / 4, count_of(textures[i].texels)},
             .palette = {},
             .source_width = source_size_of(picture).width,
             .source_height = source_size_of(picture).height});
    }
    // The hardware finds palettes of four colours only in the first 64 KiB.
    for (const bool four_colors : {true, false})
        for (std::size_t i = 0; i < textures.size(); ++i)
            if ((textures[i].format == Format::colors_4) == four_colors && !textures[i].palette.empty())
                level.textures[i].palette = append_words(level.palettes, textures[i].palette);
}

lunx_surface surface_of(Level& level, const Picture& picture, const TextureFit& fit) {
    const double sixteenths = 16 * std::min(fit.repeat.x, fit.repeat.y);
    return {.frames = append_words(level.frames, picture.frames),
            .alternates = append_words(level.frames, picture.alternates),
            .scroll = static_cast<std::uint32_t>(std::lround(picture.scroll * sixteenths * 1.024)),
            .sway = static_cast<std::uint32_t>(picture.sways ? sway_in_repeats * sixteenths : 0),
            .sky = {}};
}

}  // namespace

FittedTextures fit_textures(const Pictures& pictures, const Scene& scene, const DsOptions& options,
                            std::shared_ptr<const void>& kept, Diagnostics& faults) {
    const auto earlier =
        kept ? std::static_pointer_cast<const KeptConversions>(kept) : std::make_shared<const KeptConversions>();
    std::vector<PictureSet> sets = sets_of(pictures);
    std::size_t texels = 0;
    for (PictureSet& set : sets) {
        set.untiled = full_size(set, pictures);
        texels += set.pictures.size() * set.untiled.width * set.untiled.height;
    }
    const unsigned jobs = texels < texels_worth_a_thread ? 1 : options.jobs;
    const std::uint32_t longest = longest_side_for(sets, options.texture_memory);
    parallel_for(sets.size(), jobs, 1, [&](std::size_t i) { make_best(sets[i], pictures, longest, *earlier); });
    choose_versions(sets, pictures, scene, options);

    FittedTextures fitted{std::vector<Texture>(pictures.list.size()), std::vector<TextureFit>(pictures.list.size())};
    parallel_for(sets.size(), jobs, 1, [&](std::size_t i) {
        PictureSet& set = sets[i];
        const auto [format, size, reduced] = set.versions[set.chosen];
        const ImageSize full = set.conversions.best[0].size;
        const Vec2 repeat{1.0 * set.untiled.width * size.width / full.width,
                          1.0 * set.untiled.height * size.height / full.height};
        const std::vector<Texture>& textures = textures_of(set.conversions, format, size);
        for (std::size_t k = 0; k < set.pictures.size(); ++k) {
            const Picture& picture = pictures.list[set.pictures[k]];
            fitted.textures[set.pictures[k]] = textures[k];
            fitted.fits[set.pictures[k]] = {picture.name, source_size_of(picture), size, format, repeat, reduced};
        }
    });
    KeptConversions latest;
    for (PictureSet& set : sets)
        latest.try_emplace(pictures.list[set.pictures[0]].name, std::move(set.conversions));
    kept = std::make_shared<const KeptConversions>(std::move(latest));
    check_fit(fitted.textures, options, faults);
    return fitted;
}

std::vector<TextureFit> add_textures(Level& level, const Pictures& pictures, const Scene& scene,
                                     const DsOptions& options, std::shared_ptr<const void>& kept, Diagnostics& faults) {
    FittedTextures fitted = fit_textures(pictures, scene, options, kept, faults);
    store_textures(level, pictures, fitted.textures);
    for (std::size_t i = 0; i < fitted.fits.size(); ++i)
        level.surfaces.push_back(surface_of(level, pictures.list[i], fitted.fits[i]));
    return std::move(fitted.fits);
}

}  // namespace levelc::lunx
