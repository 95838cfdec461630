#include "plugins/unreal/utx/textures.hpp"

#include "formats/unreal/actor.hpp"
#include "formats/utx/utx.hpp"

namespace levelc::utx {
namespace {

constexpr char holes_mark = '{';

/// One of a file's own objects.
struct Export {
    File file;
    unr::Package package;
    unr::Ref ref = 0;
};

/// Empty for a texture that is in no group.
std::string group_folder(const unr::ObjectPath& path) { return path.group.empty() ? "" : concat(path.group, '/'); }

/// `wanted` is "Group/Name" or "Name".
template <class IsOfClass>
Export find_export(const File& file, std::string_view wanted, const IsOfClass& is_of_class) {
    Export found{file, unr::read_package(file.bytes, file.id)};
    for (const unr::Object& object : found.package.exports) {
        ++found.ref;
        if (wanted.size() < object.name.size() ||
            !equal_ignoring_case(wanted.substr(wanted.size() - object.name.size()), object.name) ||
            !is_of_class(object))
            continue;
        if (equal_ignoring_case(wanted, concat(group_folder(path_of(found.package, found.ref)), object.name)))
            return found;
    }
    throw Error({.file = file.id}, "missing-object", concat("the package has no ", excerpt(wanted)));
}

/// Follows a reference, into a package that lies beside this one if it is an import.
template <class IsOfClass>
Export follow(Export from, unr::Ref ref, const Texture& user, const IsOfClass& is_of_class, Context& context) {
    const unr::ObjectPath path = path_of(from.package, ref);
    if (!is_of_class(object_at(from.package, ref)))
        throw Error(user.origin, "bad-reference",
                    concat("the texture ", excerpt(user.name), " refers to ", excerpt(path.name), ", which is a ",
                           excerpt(object_at(from.package, ref).class_name)));
    if (ref > 0) {
        from.ref = ref;
        return from;
    }
    if (path.package.find_first_of("/\\:") == std::string_view::npos)
        for (const std::string_view folder : {"", "../Textures/"})
            if (const auto file = context.read_file(concat(folder_of(from.file.path), folder, path.package, ".utx")))
                return find_export(*file, concat(group_folder(path), path.name), is_of_class);
    throw Error(user.origin, "missing-package",
                concat("the texture ", excerpt(user.name), " needs the package ", excerpt(path.package),
                       ", which is not beside this one"));
}

struct Entry {
    Export place;
    bool has_holes = false;
};

Entry find_entry(const File& file, std::string_view entry) {
    const std::string_view within = entry.substr(entry.find('/') + 1);
    std::string_view name = file_name_of(within);
    const bool is_marked = name.starts_with(holes_mark);
    name.remove_prefix(is_marked ? 1 : 0);
    Export place = find_export(file, concat(folder_of(within), name), is_texture);
    const bool has_holes = is_marked || is_masked(place.package, object_at(place.package, place.ref));
    return {std::move(place), has_holes};
}

/// Moves `place` on to the texture that has the pixels, if it is made from another.
Texture find_pixels(Export& place, Context& context) {
    constexpr int longest_chain = 4;  // also ends a cycle
    for (int step = 0;; ++step) {
        const Texture texture = read_texture(place.package, object_at(place.package, place.ref));
        if (texture.source == 0)
            return texture;
        if (step == longest_chain)
            throw Error(texture.origin, "bad-texture",
                        concat("the texture ", excerpt(texture.name), " is made from others, more than ", longest_chain,
                               " deep"));
        place = follow(std::move(place), texture.source, texture, is_texture, context);
    }
}

}  // namespace

std::vector<std::string> list_textures(const File& file, Context& /*context*/) {
    const unr::Package package = unr::read_package(file.bytes, file.id);
    const std::string_view home = find_level(package) != nullptr ? unreal::own_package : stem_of(file.path);
    std::vector<std::string> entries;
    for (unr::Ref ref = 1; ref <= std::ssize(package.exports); ++ref) {
        if (!is_texture(object_at(package, ref)))
            continue;
        const unr::ObjectPath path = path_of(package, ref);
        entries.push_back(concat(home, '/', group_folder(path), path.name));
        entries.push_back(concat(home, '/', group_folder(path), holes_mark, path.name));
    }
    return entries;
}

ImageSize texture_size(const File& file, std::string_view entry, Context& context) {
    Export place = find_entry(file, entry).place;
    const Texture texture = find_pixels(place, context);
    return {texture.width, texture.height};
}

Image decode_texture(const File& file, std::string_view entry, Context& context) {
    auto [place, has_holes] = find_entry(file, entry);
    const Texture texture = find_pixels(place, context);
    const auto is_palette = [](const unr::Object& object) { return equal_ignoring_case(object.class_name, "Palette"); };
    const Export palette = follow(std::move(place), texture.palette, texture, is_palette, context);
    return decode(texture, read_palette(palette.package, object_at(palette.package, palette.ref)), has_holes);
}

std::optional<TextureFacts> texture_facts(const File& file, std::string_view entry) {
    return TextureFacts{.look = find_entry(file, entry).has_holes ? Look::cutout : Look::opaque};
}

}  // namespace levelc::utx
