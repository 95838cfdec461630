#include "framework/core/images/image_library.hpp"

#include "framework/core/guard.hpp"
#include "framework/core/images/texture_name.hpp"
#include "framework/core/paths.hpp"

#include <levelc/entity.hpp>

#include <deque>
#include <tuple>
#include <unordered_map>

namespace levelc::core {
namespace {

// A map may name any folder, and links may form a loop.
constexpr std::size_t max_texture_folder_depth = 16;
constexpr std::size_t max_texture_folder_files = 200'000;

/// The files at any depth below `root`, which ends in a slash, relative to it and shallowest first.
std::vector<std::string> files_below(const std::string& root, Context& context) {
    struct Folder {
        std::string path;
        std::size_t depth;
        std::vector<std::string> names;
    };
    std::vector<std::string> files;
    std::size_t seen = 0;
    for (std::deque<Folder> queue{{"", 0, context.list_folder(root)}}; !queue.empty(); queue.pop_front()) {
        const Folder& folder = queue.front();
        for (const std::string& name : folder.names) {
            if (name.starts_with('.'))
                continue;
            std::string path = folder.path + name;
            std::vector<std::string> inside;
            if (folder.depth < max_texture_folder_depth)
                inside = context.list_folder(root + path);
            seen += 1 + inside.size();
            if (seen > 2 * max_texture_folder_files) {
                context.warn({}, "texture-folder-too-large",
                             concat("the texture folder ", excerpt(root), " passes the limit of ",
                                    max_texture_folder_files, " files; the rest were not searched"));
                return files;
            }
            if (!inside.empty()) {
                queue.push_back({path + '/', folder.depth + 1, std::move(inside)});
            } else if (!extension_of(name).empty()) {
                files.push_back(std::move(path));
            }
        }
    }
    return files;
}

/// `keys` are colours as "red green blue". An image that has an alpha of its own stays as it is.
void clear_key_colors(Image& image, const Value& keys) {
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4)
        if (image.rgba[alpha] != 255)
            return;
    for (const Value& key : keys.items) {
        const std::optional<Vec3> color = parse_vector(key.text);
        for (auto pixel = image.rgba.begin(); color && pixel != image.rgba.end(); pixel += 4) {
            if (pixel[0] == color->x && pixel[1] == color->y && pixel[2] == color->z) {
                std::fill_n(pixel, 4, 0);
                image.png.clear();
            }
        }
    }
}

}  // namespace

struct ImageLibrary::Entry {
    TextureName name;
    std::string path;
    std::string member{};  // within an archive
    bool unfiled = false;  // no folder says what set it belongs to, so it can stand for a name in any folder
    std::optional<ImageSize> size{};
    std::shared_ptr<const Image> image{}, png_only{};
    bool sized = false, decoded = false, copied = false;  // tried, whatever came of it
};

struct ImageLibrary::Place {
    enum class Kind : std::uint8_t { named, hinted, beside_input, archives_in_folders };

    Kind kind;
    std::string path{};
    SourcePos origin{};
    bool opened = false, lost = false;
    std::unordered_map<std::string, std::vector<Entry>> entries{};  // by TextureName::base
    std::vector<std::string> files{};                               // of a folder

    void add(Entry entry) {
        auto& namesakes = entries[entry.name.base];
        namesakes.push_back(std::move(entry));
    }
};

ImageLibrary::ImageLibrary(Context& context, ImageServices services)
    : context_(context), services_(std::move(services)) {}

ImageLibrary::~ImageLibrary() = default;

void ImageLibrary::set_hints(std::span<const std::string> hints) {
    if (std::ranges::equal(hints, hints_))
        return;
    hints_.assign(hints.begin(), hints.end());
    places_.clear();
    decoded_pixels_ = 0;
}

std::optional<ImageSize> ImageLibrary::size(std::string_view name) {
    Entry* const entry = find(name);
    if (entry == nullptr)
        return std::nullopt;
    if (std::exchange(entry->sized, true))
        return entry->size;
    entry->size = size_from_header(*entry);
    if (!entry->size)
        attempt(entry->path, [&](const ImageSource& source, const File& file) {
            entry->size = source.size(file, entry->member, context_);
        });
    return entry->size;
}

std::shared_ptr<const Image> ImageLibrary::image(std::string_view name) {
    Entry* const entry = find(name);
    if (entry == nullptr) {
        mention_lost_hints();
        return nullptr;
    }
    if (!std::exchange(entry->decoded, true))
        attempt(entry->path, [&](const ImageSource& source, const File& file) {
            reserve_pixels(source.size(file, entry->member, context_), file);
            Image image = source.decode(file, entry->member, context_);
            if (image.rgba.empty() || image.rgba.size() != std::size_t{4} * image.width * image.height)
                throw std::length_error("its pixels do not match its size");
            if (const Value* keys = color_keys_of(*entry); keys != nullptr && entry->member.empty())
                clear_key_colors(image, *keys);
            entry->image = std::make_shared<const Image>(std::move(image));
        });
    return entry->image;
}

std::shared_ptr<const Image> ImageLibrary::png_or_image(std::string_view name) {
    Entry* const entry = find(name);
    if (entry == nullptr || color_keys_of(*entry) != nullptr)
        return image(name);
    if (!std::exchange(entry->copied, true) && size(name))
        attempt(entry->path, [&](const ImageSource& source, const File& file) {
            std::string png = source.as_png != nullptr ? source.as_png(file, entry->member, context_) : "";
            if (!png.empty())
                entry->png_only =
                    std::make_shared<const Image>(Image{entry->size->width, entry->size->height, {}, std::move(png)});
        });
    return entry->png_only ? entry->png_only : image(name);
}

const Value* ImageLibrary::color_keys_of(const Entry& entry) {
    return find_item(context_.option("textures.color_keys"), entry.name.base.substr(0, 1));
}

void ImageLibrary::plan_search() {
    for (const Value& path : context_.option("textures.paths").items)
        places_.push_back({Place::Kind::named, with_forward_slashes(path.text), path.origin});
    for (const std::string& hint : hints_)
        if (!trimmed(hint).empty())
            places_.push_back({Place::Kind::hinted, with_forward_slashes(trimmed(hint))});
    for (const std::string_view folder : {"textures", "../textures"})
        places_.push_back({Place::Kind::beside_input, concat(folder_of(context_.input().path), folder)});
    places_.push_back({Place::Kind::archives_in_folders});
}

void ImageLibrary::open(Place& place) {
    if (std::exchange(place.opened, true))
        return;
    if (place.kind == Place::Kind::archives_in_folders)
        add_archives_of_folders(place);
    else
        place.lost = place.kind == Place::Kind::hinted ? !open_hint(place) : !open_path(place, place.path);
    if (place.lost && place.kind == Place::Kind::named && said_.insert(place.path).second)
        context_.warn(
            place.origin, "no-texture-path",
            concat(excerpt(place.path), " is neither a folder of images nor a texture archive; it was skipped"));
}

/// Whether anything is there.
bool ImageLibrary::open_path(Place& place, const std::string& path) {
    const std::string root = path.ends_with('/') ? path : path + '/';
    if (const auto files = files_below(root, context_); !files.empty()) {
        // The folder's own name counts, so that "castle/wall" is at home in "textures/castle".
        for (const std::string& file : files) {
            place.files.push_back(root + file);
            place.add({.name = parse_texture_name(concat(root, folder_of(file), stem_of(file))),
                       .path = root + file,
                       .unfiled = folder_of(file).empty() && place.kind != Place::Kind::hinted});
        }
        return true;
    }
    return attempt(path, [&](const ImageSource& source, const File& file) {
        if (source.list == nullptr)
            return place.add({.name = parse_texture_name(stem_of(path)), .path = path, .unfiled = true});
        for (const std::string& member : source.list(file, context_))
            place.add({.name = parse_texture_name(member), .path = path, .member = member, .unfiled = true});
    });
}

/// Hints often come from another computer, so in the end only the file's name counts.
bool ImageLibrary::open_hint(Place& place) {
    const std::string_view home = folder_of(context_.input().path), name = file_name_of(place.path);
    const bool absolute = is_absolute(place.path);
    std::vector<std::string> guesses = {absolute ? place.path : concat(home, place.path)};
    if (!absolute)
        guesses.push_back(concat(home, "../", place.path));  // from the game's folder, with the map in maps/
    if (!extension_of(name).empty()) {
        guesses.push_back(concat(home, name));
        for (const Place& earlier : places_)
            for (const std::string& file : earlier.files)
                if (equal_ignoring_case(file_name_of(file), name))
                    guesses.push_back(file);
    }
    return std::ranges::any_of(guesses, [&](const std::string& guess) { return open_path(place, guess); });
}

void ImageLibrary::add_archives_of_folders(Place& place) {
    for (const Place& earlier : places_)
        for (const std::string& file : earlier.files)
            if (const ImageSource* source = source_for(file); source != nullptr && source->list != nullptr)
                open_path(place, file);
}

ImageLibrary::Entry* ImageLibrary::find(std::string_view name) {
    if (places_.empty())
        plan_search();
    Entry* const entry = best_match(name);
    if (entry != nullptr || source_for(name) == nullptr)
        return entry;
    return best_match(name.substr(0, name.size() - extension_of(name).size()));  // it was named as a file
}

/// An earlier place wins, unless a later one has more of the name's folders.
ImageLibrary::Entry* ImageLibrary::best_match(std::string_view name) {
    const TextureName wanted = parse_texture_name(name);
    Entry* best = nullptr;
    std::tuple<std::size_t, const Place*, Mismatch> best_rank;
    for (Place& place : places_) {
        if (best != nullptr && std::get<0>(best_rank) == 0)
            break;
        open(place);
        const auto namesakes = place.entries.find(wanted.base);
        if (namesakes == place.entries.end())
            continue;
        for (Entry& entry : namesakes->second) {
            const Mismatch mismatch = mismatch_of(wanted, entry.name);
            const decltype(best_rank) rank(mismatch.wanted_folders, &place, mismatch);
            if ((mismatch.wanted_folders > 0 && !entry.unfiled) || (best != nullptr && rank >= best_rank))
                continue;
            const ImageSource* const source = source_for(entry.path);
            if (source != nullptr && (source->list == nullptr) == entry.member.empty()) {
                best = &entry;
                best_rank = rank;
            }
        }
    }
    return best;
}

/// A few small files can declare any number of pixels, and all of them are held until the outputs are written.
void ImageLibrary::reserve_pixels(ImageSize size, const File& file) {
    const std::uint64_t pixels = std::uint64_t{size.width} * size.height;
    if (pixels > max_decoded_pixels - decoded_pixels_)
        throw Error({.file = file.id}, "images-too-large",
                    concat("with this image, the level's textures pass the limit of ", max_decoded_pixels >> 18U,
                           " MiB of pixels; it was left out, so make some smaller"));
    decoded_pixels_ += pixels;
}

/// Spares reading a large image for its size alone. Whatever goes wrong here is met again with the whole file.
std::optional<ImageSize> ImageLibrary::size_from_header(const Entry& entry) {
    constexpr std::size_t header_size = 4096;
    const std::string start = entry.member.empty() ? services_.peek(entry.path, header_size) : "";
    if (start.empty())
        return std::nullopt;
    return size_if_readable(*source_for(entry.path), {.path = entry.path, .bytes = start});
}

std::optional<ImageSize> ImageLibrary::size_if_readable(const ImageSource& source, const File& file) {
    ImageSize size;
    try {
        call_source(source, file, [&] { size = source.size(file, {}, context_); });
    } catch (const Error&) {
        return std::nullopt;
    }
    return size;
}

void ImageLibrary::call_source(const ImageSource& source, const File& file, const std::function<void()>& call) {
    services_.on_behalf_of(file,
                           [&] { call_plugin(file.path, concat("the image source ", source.name), call, {file.id}); });
}

const ImageSource* ImageLibrary::source_for(std::string_view path) {
    const auto [known, fresh] = sources_.try_emplace(extension_of(path), nullptr);
    if (fresh && !known->first.empty())
        known->second = services_.source_of(known->first);
    return known->second;
}

/// Browsers and paint programs save one format under another's extension, and editors show such files all the same.
const ImageSource* ImageLibrary::source_by_content(const File& file, const ImageSource* by_extension) {
    const auto reads_header = [&](const ImageSource* source) {
        return source->list == nullptr && size_if_readable(*source, file).value_or(ImageSize{}).width > 0;
    };
    if (by_extension->list != nullptr || reads_header(by_extension))
        return by_extension;
    const std::vector<const ImageSource*> all = services_.all_sources();
    const auto other = std::ranges::find_if(all, reads_header);
    return other != all.end() ? *other : by_extension;
}

/// Hands the file to `use`, and turns what is wrong with it into a warning. False if there is no such image file.
bool ImageLibrary::attempt(const std::string& path, const std::function<void(const ImageSource&, const File&)>& use) {
    const ImageSource* const source = source_for(path);
    if (source == nullptr)
        return false;
    try {
        if (!files_.contains(path)) {
            const auto file = context_.read_file(path);
            if (!file)
                return false;
            files_.emplace(path, *file);
        }
        const File& file = files_.at(path);
        const ImageSource& suited = *source_by_content(file, source);
        call_source(suited, file, [&] { use(suited, file); });
    } catch (const Error& error) {
        if (is_fatal(error))
            throw;
        if (said_.insert(concat(path, '\n', error.what())).second)
            context_.warn(error.origin, error.code, error.what());
    }
    return true;
}

void ImageLibrary::mention_lost_hints() {
    std::string names;
    for (const Place& place : places_) {
        const std::string_view name = extension_of(place.path).empty() ? place.path : file_name_of(place.path);
        if (place.lost && place.kind == Place::Kind::hinted)
            append(names, names.empty() ? "" : ", ", excerpt(name));
    }
    if (!names.empty() && said_.insert(names).second)
        context_.note({.file = context_.input().id}, "texture-source-not-found",
                      concat("could not find ", names, ", which the level names; give their folder with --textures"));
}

}  // namespace levelc::core
