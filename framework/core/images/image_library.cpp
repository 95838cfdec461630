#include "framework/core/images/image_library.hpp"

#include "framework/core/guard.hpp"
#include "framework/core/images/alpha.hpp"

#include <levelc/parallel.hpp>

namespace levelc::core {

void ImageLibrary::set_hints(std::span<const std::string> hints) {
    if (std::ranges::equal(hints, hints_))
        return;
    hints_.assign(hints.begin(), hints.end());
    known_.clear();
    search_.reset();
    decoded_pixels_ = 0;
}

GameFolders& ImageLibrary::game() {
    if (game_)
        return *game_;
    rules_ = parse_search_rules(context_.option("textures.search"));
    return game_.emplace(context_, files_, rules_);
}

TextureSearch& ImageLibrary::search() {
    return search_ ? *search_ : search_.emplace(context_, files_, game(), rules_, hints_);
}

std::optional<ImageSize> ImageLibrary::size(std::string_view name) {
    const ImageEntry* const entry = search().find(name);
    if (entry == nullptr)
        return std::nullopt;
    Known& known = known_[entry];
    if (std::exchange(known.sized, true))
        return known.size;
    if (entry->member.empty())
        known.size = files_.size_from_header(entry->path);
    if (!known.size)
        files_.attempt(entry->path, [&](const ImageSource& source, const File& file) {
            known.size = source.size(file, entry->member, context_);
        });
    return known.size;
}

const ImageEntry* ImageLibrary::find_for_pixels(std::string_view name) {
    const ImageEntry* const entry = search().find(name);
    if (entry == nullptr)
        search().mention_lost_hints();
    return entry;
}

std::shared_ptr<const Image> ImageLibrary::image(std::string_view name) {
    const ImageEntry* const entry = find_for_pixels(name);
    return entry != nullptr ? image_of(*entry) : nullptr;
}

std::shared_ptr<const Image> ImageLibrary::png_or_image(std::string_view name) {
    const ImageEntry* const entry = find_for_pixels(name);
    if (entry == nullptr)
        return nullptr;
    Known& known = known_[entry];
    if (color_keys_of(*entry) == nullptr && !std::exchange(known.copied, true) && size(name))
        files_.attempt(entry->path, [&](const ImageSource& source, const File& file) {
            std::string png = source.as_png != nullptr ? source.as_png(file, entry->member, context_) : "";
            if (!png.empty())
                known.png_only =
                    std::make_shared<const Image>(Image{known.size->width, known.size->height, {}, std::move(png)});
        });
    return known.png_only ? known.png_only : image_of(*entry);
}

Image ImageLibrary::decode(const File& file) {
    const ImageSource* const by_extension = files_.source_for(file.path);
    const ImageSource* const source =
        files_.source_by_content(file, is_single_image(by_extension) ? by_extension : nullptr);
    if (source == nullptr)
        throw Error({file.id}, "bad-image", "this image is of no format that levelc reads");
    Image image;
    files_.call(*source, file, [&] { image = decode_with(*source, file, {}); });
    return image;
}

/// A few small files can declare any number of pixels, and all of them are held until the outputs are written.
Image ImageLibrary::decode_with(const ImageSource& source, const File& file, std::string_view member) {
    const ImageSize size = source.size(file, member, context_);
    const std::uint64_t pixels = std::uint64_t{size.width} * size.height;
    if (pixels > max_decoded_pixels - decoded_pixels_)
        throw Error({.file = file.id}, "images-too-large",
                    concat("with this image, the level's textures pass the limit of ", max_decoded_pixels >> 18U,
                           " MiB of pixels; it was left out, so make some smaller"));
    decoded_pixels_ += pixels;
    Image image = source.decode(file, member, context_);
    if (image.rgba.empty() || image.rgba.size() != std::size_t{4} * image.width * image.height)
        throw std::length_error("its pixels do not match its size");
    return image;
}

std::shared_ptr<const Image> ImageLibrary::image_of(const ImageEntry& entry) {
    Known& known = known_[&entry];
    if (!std::exchange(known.decoded, true))
        files_.attempt(entry.path, [&](const ImageSource& source, const File& file) {
            Image image = decode_with(source, file, entry.member);
            if (const Value* keys = color_keys_of(entry); keys != nullptr && entry.member.empty())
                clear_key_colors(image, *keys);
            known.image = std::make_shared<const Image>(std::move(image));
        });
    return known.image;
}

const Value* ImageLibrary::color_keys_of(const ImageEntry& entry) {
    return find_item(context_.option("textures.color_keys"), entry.name.base.substr(0, 1));
}

/// Fills in Known::facts. The files are read here, and the sources' quick tests then run on every thread. Where one
/// gives no answer or fails, the image is decoded, which also says what is wrong with it.
void ImageLibrary::inspect(std::span<const ImageEntry* const> entries) {
    struct Test {
        const ImageEntry* entry;
        const ImageSource* source = nullptr;
        File file{};
        std::optional<TextureFacts> answer{};
    };
    std::vector<Test> tests;
    for (const ImageEntry* entry : entries) {
        if (entry == nullptr || known_[entry].facts)
            continue;
        known_[entry].facts.emplace();
        files_.attempt(entry->path, [&](const ImageSource& source, const File& file) {
            if (source.list == nullptr || source.facts != nullptr)
                tests.push_back({entry, &source, file});
        });
    }
    parallel_for(tests.size(), context_.jobs(), 4, [&](std::size_t i) {
        Test& test = tests[i];
        try {
            if (test.source->facts != nullptr)
                call_plugin(test.file.path, concat("the image source ", test.source->name),
                            [&] { test.answer = test.source->facts(test.file, test.entry->member); });
        } catch (const Error&) {
            test.answer.reset();
        }
    });
    for (Test& test : tests) {
        const auto image = test.answer ? nullptr : image_of(*test.entry);
        known_[test.entry].facts = image ? TextureFacts{.look = look_of(*image)} : test.answer.value_or(TextureFacts{});
    }
}

/// A game's own format holds the flags, and may have a finer picture beside it.
TextureFacts ImageLibrary::facts_of(const ImageEntry& entry) {
    TextureFacts facts = known_[&entry].facts.value_or(TextureFacts{});
    const std::vector<const ImageEntry*> twins = search().twins_of(entry);
    inspect(twins);
    for (const ImageEntry* twin : twins)
        if (const std::optional<TextureFacts>& other = known_[twin].facts; other && !facts.flags)
            facts.flags = other->flags;
    return facts;
}

std::vector<TextureFacts> ImageLibrary::facts(std::span<const std::string_view> names) {
    std::vector<TextureFacts> all(names.size());
    const bool see_through = context_.flag("textures.see_through"), game_files = context_.flag("textures.game_files");
    if (!see_through && !game_files)
        return all;

    // Most images say nothing, and then it does not matter whether an unopened archive would have come first.
    std::vector<const ImageEntry*> entries(names.size());
    for (std::size_t i = 0; i < names.size(); ++i)
        entries[i] = search().find(names[i], Reach::where_facts_are);
    inspect(entries);
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (const TextureFacts* script = game().script_of(names[i]))
            all[i] = *script;
        if (entries[i] == nullptr)
            continue;
        const TextureFacts own = facts_of(*entries[i]);
        if ((own.look == Look::opaque && !own.flags) || search().find(names[i]) != entries[i])
            continue;
        all[i].look = see_through ? own.look : Look::opaque;
        all[i].flags = game_files ? own.flags : std::nullopt;
    }
    return all;
}

}  // namespace levelc::core
