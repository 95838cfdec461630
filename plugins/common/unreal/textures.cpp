#include "plugins/common/unreal/textures.hpp"

#include <levelc/encoding.hpp>

namespace levelc::unreal {
namespace {

constexpr std::string_view no_texture = "__TB_empty";

/// `Name` of `Package.Group.Name`.
std::string_view bare_name(std::string_view texture) { return texture.substr(texture.rfind('.') + 1); }

Look look_of(std::uint32_t flags) {
    if ((flags & (flag::translucent | flag::modulated)) != 0)
        return Look::translucent;
    return (flags & flag::masked) != 0 ? Look::cutout : Look::opaque;
}

}  // namespace

Textures::Textures(std::vector<Material>& materials, Context& context)
    : materials_(materials), package_folders_(context.flag("unreal.package_folders")) {
    if (const Value& path = context.option("unreal.convert"); !path.text.empty())
        read_renamings(path, context);
}

void Textures::read_renamings(const Value& path, Context& context) {
    const auto file = context.read_file(path.text);
    if (!file)
        throw Error(path.origin, "missing-file", concat("cannot find the texture conversion file \"", path.text, '"'));
    std::string storage;
    SourcePos position{.file = file->id};
    for (std::string_view text = plain_text(file->bytes, storage); !text.empty();) {
        const std::string_view line = trimmed(take_text_line(text));
        ++position.line;
        if (line.empty() || line.starts_with('#') || line.starts_with("//"))
            continue;
        if (const auto words = split(line); words.size() == 3)
            renamings_[lower(words[0])] = {std::string(words[1]), std::string(words[2])};
        else
            context.warn(position, "bad-conversion",
                         concat("expected an Unreal name, a package and a new name, but found ", excerpt(line),
                                "; line skipped"));
    }
}

Textures::Renaming Textures::rename(const Skin& skin) const {
    const std::string_view bare = bare_name(skin.texture);
    for (const std::string_view name : {std::string_view(skin.texture), bare})
        if (const auto found = renamings_.find(lower(name)); found != renamings_.end())
            return found->second;
    if (skin.package.empty() || equal_ignoring_case(skin.package, "MyLevel"))
        return {"", skin.texture};
    return {concat("textures/", skin.package, ".utx"),
            package_folders_ ? concat(skin.package, ".utx/", bare) : skin.texture};
}

std::pair<Index, bool> Textures::find_or_add(std::string_view name, SourcePos origin) {
    const auto [entry, is_new] = indices_.emplace(lower(name), static_cast<Index>(materials_.size()));
    if (is_new)
        materials_.push_back({.name = std::string(name), .origin = origin});
    return {entry->second, is_new};
}

Index Textures::material_for(const Skin& skin, std::uint32_t flags, SourcePos origin) {
    if ((flags & flag::invisible) != 0)
        return tool("skip");
    if ((flags & flag::backdrop) != 0)
        return tool("sky");
    if (skin.texture.empty())
        return tool(no_texture);
    const Renaming renaming = rename(skin);
    if (!renaming.package.empty())
        packages_.insert(renaming.package);

    // Unreal decides by face what levelc decides by texture: it is see-through only if it is so everywhere.
    const auto [index, is_new] = find_or_add(renaming.name, origin);
    const Look look = look_of(flags);
    if (is_new || look == Look::opaque)
        materials_[index].surface = {.hides = look == Look::opaque, .seals = look == Look::opaque, .look = look};
    return index;
}

Index Textures::tool(std::string_view name) { return find_or_add(name, {}).first; }

Index Textures::unseen() {
    if (unseen_ == none) {
        unseen_ = static_cast<Index>(materials_.size());
        materials_.push_back({.name = std::string(no_texture), .surface = {.drawn = false}});
    }
    return unseen_;
}

void skip_unseen_faces(Scene& scene, Context& /*context*/) {
    for (Material& material : scene.materials)
        if (material.name == no_texture && !material.surface.drawn)
            material.name = "skip";
}

}  // namespace levelc::unreal
