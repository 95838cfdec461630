#include "framework/core/images/image_library.hpp"

#include "framework/core/guard.hpp"
#include "framework/core/images/alpha.hpp"
#include "framework/core/images/kept_images.hpp"

#include <levelc/image.hpp>
#include <levelc/parallel.hpp>

namespace levelc::core {
namespace {

std::uint64_t pixel_count_of(ImageSize size) { return std::uint64_t{size.width} * size.height; }

/// The key of Known::pixels.
std::uint32_t key_for(ImageSize size, ImageSize full) {
    return size == full ? none : std::max(size.width, size.height);
}

}  // namespace

void ImageLibrary::set_hints(std::span<const std::string> hints) {
    if (std::ranges::equal(hints, hints_))
        return;
    hints_.assign(hints.begin(), hints.end());
    known_.clear();
    search_.reset();
    decoded_pixels_ = kept_pixels_ = 0;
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
    return entry != nullptr ? size_of(*entry) : std::nullopt;
}

std::optional<ImageSize> ImageLibrary::size_of(const ImageEntry& entry) {
    Known& known = known_[&entry];
    if (std::exchange(known.sized, true))
        return known.size;
    if (entry.member.empty())
        known.size = files_.size_from_header(entry.path);
    if (!known.size)
        files_.attempt(entry.path, [&](const ImageSource& source, const File& file) {
            known.size = source.size(file, entry.member, context_);
        });
    return known.size;
}

const ImageEntry* ImageLibrary::find_for_pixels(std::string_view name) {
    const ImageEntry* const entry = search().find(name);
    if (entry == nullptr)
        search().explain_absence(name);
    return entry;
}

std::shared_ptr<const Image> ImageLibrary::image(std::string_view name, std::uint32_t longest_side) {
    const ImageEntry* const entry = find_for_pixels(name);
    const std::optional<ImageSize> full = entry != nullptr ? size_of(*entry) : std::nullopt;
    if (!full)
        return nullptr;
    const ImageSize size = reduced_size(*full, longest_side);
    const auto [known, fresh] = known_[entry].pixels.try_emplace(key_for(size, *full));
    if (!fresh)
        return known->second;
    if (pixel_count_of(size) > max_kept_pixels - kept_pixels_)
        context_.warn({context_.input().id}, "images-too-large",
                      concat("with ", excerpt(name), ", the level's textures pass the limit of ",
                             max_kept_pixels >> 18U, " MiB of pixels; it was left out, so make some smaller"));
    else if (std::optional<Image> image = decode_entry(*entry, size != *full ? std::optional(size) : std::nullopt))
        known->second = std::make_shared<const Image>(std::move(*image));
    kept_pixels_ += known->second ? pixel_count_of(size) : 0;
    return known->second;
}

/// Takes names from the front until their pixels come to 128 MiB. The files are read here, and decoded on every thread.
/// An image that fails, or would pass a limit, is left to `image`, which says what is wrong with it.
void ImageLibrary::decode_some(std::span<const std::string_view>& names, std::uint32_t longest_side) {
    constexpr std::uint64_t most_pixels = std::uint64_t{1} << 25U;
    struct Task {
        const ImageEntry* entry;
        ImageSize full, size;
        const Value* color_keys;
        SourceFile opened;
        std::shared_ptr<const Image> image{};
    };
    std::vector<Task> tasks;
    for (std::uint64_t pixels = 0; !names.empty() && pixels < most_pixels; names = names.subspan(1)) {
        const ImageEntry* const entry = search().find(names.front());
        const std::optional<ImageSize> full =
            entry != nullptr && entry->member.empty() ? size_of(*entry) : std::nullopt;
        if (!full)
            continue;
        const ImageSize size = reduced_size(*full, longest_side);
        if (known_[entry].pixels.contains(key_for(size, *full)) ||
            pixel_count_of(*full) > max_decoded_pixels - decoded_pixels_ ||
            pixel_count_of(size) > max_kept_pixels - kept_pixels_)
            continue;
        std::optional<SourceFile> opened = files_.open(entry->path);
        if (!opened || opened->source->decode_alone == nullptr)
            continue;
        known_[entry].pixels[key_for(size, *full)] = nullptr;  // so that a second name for it adds no task
        pixels += pixel_count_of(*full);
        decoded_pixels_ += pixel_count_of(*full);
        kept_pixels_ += pixel_count_of(size);
        tasks.push_back({entry, *full, size, color_keys_of(*entry), std::move(*opened)});
    }
    parallel_for(tasks.size(), context_.jobs(), 1, [&](std::size_t i) {
        Task& task = tasks[i];
        const ImageSource& source = *task.opened.source;
        const File& file = task.opened.file;
        const Finish finish{task.color_keys, task.size != task.full ? std::optional(task.size) : std::nullopt};
        try {
            call_plugin(file.path, concat("the image source ", source.name), [&] {
                task.image = std::make_shared<const Image>(
                    finished(source, file, finish, [&](Context&) { return source.decode_alone(file); }));
            });
        } catch (const Error&) {
            task.image.reset();
        }
    });
    for (Task& task : tasks) {
        auto& pixels = known_[task.entry].pixels;
        if (task.image) {
            pixels[key_for(task.size, task.full)] = std::move(task.image);
            continue;
        }
        pixels.erase(key_for(task.size, task.full));
        decoded_pixels_ -= pixel_count_of(task.full);
        kept_pixels_ -= pixel_count_of(task.size);
    }
}

void ImageLibrary::decode_ahead(std::span<const std::string_view> names, std::uint32_t longest_side) {
    while (!names.empty())
        decode_some(names, longest_side);
}

std::shared_ptr<const Image> ImageLibrary::encoded(std::string_view name) {
    const ImageEntry* const entry = search().find(name);
    if (entry == nullptr)
        return nullptr;
    Known& known = known_[entry];
    if (color_keys_of(*entry) == nullptr && !std::exchange(known.copied, true))
        files_.attempt(entry->path, [&](const ImageSource& source, const File& file) {
            known.encoded = copy_with(source, file, entry->member);
        });
    return known.encoded;
}

const ImageSource& ImageLibrary::source_of(const File& file) {
    const ImageSource* const by_extension = files_.source_for(file.path);
    const ImageSource* const source =
        files_.source_by_content(file, is_single_image(by_extension) ? by_extension : nullptr);
    if (source == nullptr)
        throw Error({file.id}, "bad-image", "this image is of no format that levelc reads");
    return *source;
}

Image ImageLibrary::decode(const File& file) {
    const ImageSource& source = source_of(file);
    Image image;
    files_.call(source, file, [&] { image = decode_with(source, file, {}, {}); });
    return image;
}

std::shared_ptr<const Image> ImageLibrary::copy(const File& file) {
    const ImageSource& source = source_of(file);
    std::shared_ptr<const Image> image;
    files_.call(source, file, [&] { image = copy_with(source, file, {}); });
    return image;
}

std::shared_ptr<const Image> ImageLibrary::copy_with(const ImageSource& source, const File& file,
                                                     std::string_view member) {
    if (source.as_png == nullptr && source.as_jpeg == nullptr)
        return nullptr;
    const ImageSize size = source.size(file, member, context_);
    Image image{size.width, size.height};
    if (source.as_png != nullptr)
        image.png = source.as_png(file, member, context_);
    else
        image.jpeg = source.as_jpeg(file, member, context_);
    return file_of(image).empty() ? nullptr : std::make_shared<const Image>(std::move(image));
}

/// A few small files can declare any number of pixels, so the time that they take needs a limit of its own. Images that
/// were kept count too, or a second conversion would get further than a first.
Image ImageLibrary::decode_with(const ImageSource& source, const File& file, std::string_view member,
                                const Finish& finish) {
    const std::uint64_t pixels = pixel_count_of(source.size(file, member, context_));
    if (pixels > max_decoded_pixels - decoded_pixels_)
        throw Error({.file = file.id}, "images-too-large",
                    concat("with this image, the level's pass the limit of ", max_decoded_pixels >> 28U,
                           " GiB of pixels to decode; it was left out, so make some smaller"));
    decoded_pixels_ += pixels;
    return finished(source, file, finish, [&](Context& context) { return source.decode(file, member, context); });
}

/// It may be called on several threads at once, if `decode` leaves its Context alone.
Image ImageLibrary::finished(const ImageSource& source, const File& file, const Finish& finish,
                             const std::function<Image(Context&)>& decode) const {
    std::string recipe = finish.size ? concat(finish.size->width, 'x', finish.size->height) : "whole";
    if (finish.color_keys != nullptr)
        for (const Value& key : finish.color_keys->items)
            append(recipe, ',', key.text);
    return kept_image(files_.services().kept, source, file, recipe, context_, [&](Context& context) {
        Image image = decode(context);
        if (image.rgba.empty() || image.rgba.size() != std::size_t{4} * image.width * image.height)
            throw std::length_error("its pixels do not match its size");
        if (finish.color_keys != nullptr)
            clear_key_colors(image, *finish.color_keys);
        if (finish.size)
            image = resized(image, *finish.size);
        return image;
    });
}

std::optional<Image> ImageLibrary::decode_entry(const ImageEntry& entry, std::optional<ImageSize> size) {
    std::optional<Image> image;
    files_.attempt(entry.path, [&](const ImageSource& source, const File& file) {
        image = decode_with(source, file, entry.member, {entry.member.empty() ? color_keys_of(entry) : nullptr, size});
    });
    return image;
}

/// A writer may well ask for the pixels next, so they are kept while that leaves it nearly all of the limit.
Look ImageLibrary::look_by_pixels(const ImageEntry& entry) {
    std::optional<Image> image = decode_entry(entry);
    const Look look = image ? look_of(*image) : Look::opaque;
    if (image && kept_pixels_ + image->rgba.size() / 4 <= max_kept_pixels / 32) {
        kept_pixels_ += image->rgba.size() / 4;
        known_[&entry].pixels[none] = std::make_shared<const Image>(std::move(*image));
    }
    return look;
}

const Value* ImageLibrary::color_keys_of(const ImageEntry& entry) {
    return find_item(context_.option("textures.color_keys"), entry.name.base.substr(0, 1));
}

/// Takes entries from the front until their files come to a few megabytes. The files are read here, and the sources'
/// quick tests then run on every thread. Where one gives no answer or fails, the image is decoded, which also says
/// what is wrong with it.
void ImageLibrary::inspect_some(std::span<const ImageEntry* const>& entries) {
    constexpr std::size_t most_bytes = std::size_t{4} << 20U;
    struct Test {
        const ImageEntry* entry;
        SourceFile opened;
        std::optional<TextureFacts> answer{};
    };
    std::vector<Test> tests;
    for (std::size_t bytes = 0; !entries.empty() && bytes < most_bytes; entries = entries.subspan(1)) {
        const ImageEntry* const entry = entries.front();
        if (entry == nullptr || known_[entry].facts)
            continue;
        known_[entry].facts.emplace();
        std::optional<SourceFile> opened = files_.open(entry->path);
        if (!opened || (opened->source->list != nullptr && opened->source->facts == nullptr))
            continue;
        bytes += opened->bytes ? opened->bytes->size() : 0;
        tests.push_back({entry, std::move(*opened)});
    }
    parallel_for(tests.size(), context_.jobs(), 4, [&](std::size_t i) {
        Test& test = tests[i];
        const ImageSource& source = *test.opened.source;
        try {
            if (source.facts != nullptr)
                call_plugin(test.opened.file.path, concat("the image source ", source.name), [&] {
                    test.answer = kept_facts(files_.services().kept, source, test.opened.file, test.entry->member);
                });
        } catch (const Error&) {
            test.answer.reset();
        }
    });
    for (Test& test : tests)
        known_[test.entry].facts = test.answer ? *test.answer : TextureFacts{.look = look_by_pixels(*test.entry)};
}

/// Fills in Known::facts.
void ImageLibrary::inspect(std::span<const ImageEntry* const> entries) {
    while (!entries.empty())
        inspect_some(entries);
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
        if (all[i].source.empty())
            all[i].source = entries[i]->path;
        const TextureFacts own = facts_of(*entries[i]);
        if ((own.look == Look::opaque && !own.flags) || search().find(names[i]) != entries[i])
            continue;
        all[i].look = see_through ? own.look : Look::opaque;
        all[i].flags = game_files ? own.flags : std::nullopt;
    }
    return all;
}

}  // namespace levelc::core
