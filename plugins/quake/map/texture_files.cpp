#include "plugins/quake/map/texture_files.hpp"

#include "formats/tga/tga.hpp"

#include <levelc/file_names.hpp>
#include <levelc/image.hpp>

#include <set>

namespace levelc::map {
namespace {

/// With no extension.
std::string texture_path(std::string_view name) {
    std::string path = "textures";
    for (const std::string_view part : split(name, "/\\"))
        append(path, '/',
               portable_file_name(part.starts_with('*') ? concat("star_", part.substr(1)) : std::string(part)));
    return path;
}

std::shared_ptr<const Image> image_to_write(const Material& material, Context& context) {
    if (material.image)
        return material.image;
    const bool has_own = !material.image_name.empty() && context.image_size(material.image_name);
    const std::string& name = has_own ? material.image_name : material.name;
    const std::shared_ptr<const Image> encoded = context.encoded_image(name);
    return encoded ? encoded : context.image(name);
}

}  // namespace

std::string write_texture_files(const Scene& scene, WriteContext& context) {
    std::set<std::string> folders, written;
    std::size_t missing = 0;
    for (const Material& material : scene.materials) {
        const std::string path = texture_path(material.name);
        if (folder_of(path).empty() || !written.insert(lower(path)).second)
            continue;
        const std::shared_ptr<const Image> image = image_to_write(material, context);
        if (!image) {
            ++missing;
            continue;
        }
        const std::string_view folder = folder_of(path);
        folders.emplace(folder.substr(0, folder.size() - 1));
        const auto is_this = [&](const std::string& name) {
            return equal_ignoring_case(stem_of(name), file_name_of(path));
        };
        if (std::ranges::any_of(context.list_folder(concat(folder_of(context.output_path()), folder)), is_this))
            continue;
        if (file_of(*image).empty())
            context.write_side_file(path + ".tga", tga::encode(*image));
        else
            context.write_side_file(concat(path, file_extension_of(*image)), file_of(*image));
    }
    context.summarize(
        concat("images for ", written.size() - missing, " of ", counted(written.size(), "texture", "textures")));
    std::string list;
    for (const std::string& folder : folders)
        append(list, list.empty() ? "" : ";", folder);
    return list;
}

}  // namespace levelc::map
