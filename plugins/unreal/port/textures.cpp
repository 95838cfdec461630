#include "plugins/unreal/port/textures.hpp"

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

/// "Package/Group/Name" as far as it is known, in the form that the `utx` image source lists.
std::string image_name_of(const Skin& skin, Look look) {
    std::string name;
    for (const std::string& folder : {skin.package, skin.group})
        if (!folder.empty())
            append(name, folder, '/');
    return concat(name, look == Look::cutout ? "{" : "", bare_name(skin.texture));
}

/// An image's name without the mark for holes, in lower case.
std::string picture_of(const Material& material) {
    std::string name = lower(material.image_name);
    std::erase(name, '{');
    return name;
}

/// What to put before the name of a material that differs from the one that has that name.
std::string qualifier_of(const Material& material, const Material& owner) {
    if (!owner.plain_name)
        return "texture";
    if (const std::size_t slash = material.image_name.find('/');
        slash != std::string::npos && picture_of(material) != picture_of(owner))
        return material.image_name.substr(0, slash);
    return material.surface.look == Look::cutout ? "masked" : "translucent";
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
            renamings_[lower(words[0])] = {std::string(words[1]), std::string(words[2]), true};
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
    if (skin.package.empty() || equal_ignoring_case(skin.package, own_package))
        return {"", skin.texture};
    return {concat("textures/", skin.package, ".utx"),
            package_folders_ ? concat(skin.package, ".utx/", bare) : skin.texture};
}

std::pair<Index, bool> Textures::find_or_add(std::string_view name, std::string_view variant, SourcePos origin) {
    const auto [entry, is_new] =
        indices_.emplace(lower(concat(name, '\n', variant)), static_cast<Index>(materials_.size()));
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

    has_own_textures_ = has_own_textures_ || equal_ignoring_case(skin.package, own_package);

    // Unreal decides by face what levelc decides by material. A sheet gets a material for its look. Solids share one,
    // which is see-through only if it is so everywhere, since a stray flag on a wall would let one look out of the
    // level. For the same reason every look seals.
    constexpr double translucent_opacity = 0.6;  // Unreal adds such a surface to what is behind it
    const Look look = look_of(flags);
    const bool is_sheet = (flags & (flag::not_solid | flag::portal)) != 0;
    const std::string variant = concat(image_name_of(skin, Look::opaque), is_sheet ? static_cast<int>(look) : 0);
    const auto [index, is_new] = find_or_add(renaming.name, renaming.is_chosen ? "" : variant, origin);
    if (is_new || look == Look::opaque) {
        Material& material = materials_[index];
        material.surface = {.hides = look == Look::opaque, .look = look};
        material.opacity = look == Look::translucent ? translucent_opacity : 1;
        material.plain_name = !renaming.is_chosen;
        material.image_name = renaming.is_chosen ? "" : image_name_of(skin, look);
    }
    return index;
}

Index Textures::tool(std::string_view name) { return find_or_add(name, "", {}).first; }

Index Textures::liquid(Liquid kind, Index material) {
    constexpr std::array<std::string_view, 3> words = {"water", "slime", "lava"};
    const std::string_view word = words[static_cast<std::size_t>(kind)];
    if (material == none || (!materials_[material].plain_name &&
                             (materials_[material].name == "skip" || materials_[material].name == "sky")))
        return tool(concat('*', word, "skip"));

    // Quake tells a liquid by its star, and which one by the word after that.
    Material look = materials_[material];
    const std::string_view folder = folder_of(look.name);
    std::string_view name = look.name == no_texture ? word : file_name_of(look.name);
    name.remove_prefix(name.starts_with('*') || name.starts_with('!') ? 1 : 0);  // Half-Life's mark
    const std::string_view told = starts_ignoring_case(name, "lava")    ? "lava"
                                  : starts_ignoring_case(name, "slime") ? "slime"
                                                                        : "water";
    look.name = told == word ? concat(folder, '*', name) : concat(folder, '*', word, '.', name);
    const auto [index, is_new] = find_or_add(look.name, "", look.origin);
    if (is_new) {
        look.plain_name = false;
        look.surface = {
            .hides = false, .seals = false, .collides = false, .look = look.surface.look, .contents = Contents::liquid};
        materials_[index] = std::move(look);
    }
    return index;
}

void Textures::make_names_unique() {
    if (unseen_ != none)
        tool("skip");  // which it may yet be renamed to
    std::vector<Material*> queue;
    queue.reserve(materials_.size());
    for (Material& material : materials_)
        queue.push_back(&material);
    std::ranges::stable_sort(queue, {}, [](const Material* it) { return std::pair(it->plain_name, it->surface.look); });

    std::map<std::string, const Material*> owners;
    for (Material* material : queue) {
        const std::string name = material->name;
        for (std::size_t attempt = 0;; ++attempt) {
            const Material& owner = *owners.emplace(lower(material->name), material).first->second;
            if (!material->plain_name ||
                (owner.plain_name && owner.surface == material->surface && picture_of(owner) == picture_of(*material)))
                break;
            const std::string number = attempt == 0 ? "" : concat(owners.size() + attempt);
            material->name = concat(qualifier_of(*material, owner), number, '.', name);
        }
    }
}

std::vector<std::string> Textures::image_sources(Context& context) const {
    const std::string_view input = context.input().path, home = folder_of(input);
    std::vector<std::string> sources;
    if (has_own_textures_)  // which an exported level leaves behind in its package
        sources.push_back(lower(input).ends_with(".t3d") ? concat(stem_of(input), ".unr")
                                                         : std::string(file_name_of(input)));
    // A game keeps some textures with its scripts, in System beside Maps and Textures.
    std::set<std::string> scripts;
    if (!packages_.empty())
        for (const std::string& name : context.list_folder(concat(home, "../System")))
            scripts.insert(lower(name));
    for (const std::string& package : packages_) {
        const std::string script = concat(stem_of(package), ".u");
        sources.push_back(scripts.contains(lower(script)) ? concat("System/", script) : package);
    }
    return sources;
}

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
