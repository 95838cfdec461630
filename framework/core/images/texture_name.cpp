#include "framework/core/images/texture_name.hpp"

#include "framework/core/paths.hpp"

namespace levelc::core {

TextureName parse_texture_name(std::string_view written) {
    constexpr std::pair<std::string_view, std::string_view> prefixes[] = {
        {"star_", "*"}, {"#", "*"}, {"plus_", "+"}, {"minu_", "-"}};
    constexpr std::string_view fullbright_suffix = "_fbr";

    const std::string path = lower(with_forward_slashes(written));
    TextureName name{std::string(folder_of(path)), std::string(file_name_of(path))};
    for (const auto& [spelled, meant] : prefixes)
        if (name.base.starts_with(spelled))
            name.base.replace(0, spelled.size(), meant);
    name.fullbright = name.base.ends_with(fullbright_suffix);
    if (name.fullbright)
        name.base.resize(name.base.size() - fullbright_suffix.size());
    return name;
}

Mismatch mismatch_of(const TextureName& wanted, const TextureName& offered) {
    const auto ours = split(wanted.folder, "/"), theirs = split(offered.folder, "/");
    const auto [our_rest, their_rest] = std::mismatch(ours.rbegin(), ours.rend(), theirs.rbegin(), theirs.rend());
    return {static_cast<std::size_t>(ours.rend() - our_rest), wanted.fullbright != offered.fullbright,
            static_cast<std::size_t>(theirs.rend() - their_rest)};
}

}  // namespace levelc::core
