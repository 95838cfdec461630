#include "plugins/lemmings/levels/special_pictures.hpp"

#include "formats/lvl/level.hpp"

namespace levelc::lemmings {
namespace {

constexpr SpecialPicture special_pictures[] = {
    {1, "awesome", 321, {352, 4}, {1184, 12}},
    {2, "menace", 304, {336, 88}, {1184, 68}},
    {3, "beastii", 304, {320, 68}, {1056, 112}},
    {4, "beasti", 305, {336, 80}, {1072, 52}},
};

/// The Mega Drive's paintings are the same scenes, rearranged to half the width.
constexpr std::string_view mega_drive_suffix = "_md";

const SpecialPicture* find_painting(const nxlv::Piece& piece, std::string_view suffix) {
    if (!equal_ignoring_case(piece.style, special_style))
        return nullptr;
    for (const SpecialPicture& picture : special_pictures)
        if (equal_ignoring_case(piece.name, concat(picture.name, suffix)))
            return &picture;
    return nullptr;
}

/// The places of a Mega Drive level would be in mid-air or in rock on the wider painting.
void move_to_dos_places(std::vector<nxlv::Piece>& gadgets, const SpecialPicture& picture, const Style& style) {
    for (nxlv::Piece& gadget : gadgets) {
        const PieceInfo* info = find_piece(style, PieceKind::gadget, gadget);
        if (info == nullptr || !is_door(*info))
            continue;
        const auto [x, y] = info->effect == Effect::exit ? picture.exit : picture.entrance;
        gadget.x = x + info->picture.x;
        gadget.y = y + info->picture.y;
    }
}

}  // namespace

const SpecialPicture* find_special_picture(int number) {
    const auto* found = std::ranges::find(special_pictures, number, &SpecialPicture::number);
    return found != std::end(special_pictures) ? found : nullptr;
}

const SpecialPicture* find_special_picture(const nxlv::Piece& piece) { return find_painting(piece, ""); }

nxlv::Piece piece_of(const SpecialPicture& picture) {
    return {.style = std::string(special_style), .name = std::string(picture.name), .x = picture.x, .one_way = true};
}

void lower_special_picture(nxlv::Level& level, const Style& style, Losses& losses) {
    const auto painting = std::ranges::find_if(level.terrain, [](const nxlv::Piece& piece) {
        const bool is_plain =
            !piece.erase && !piece.flip_vertical && !piece.flip_horizontal && piece.quarter_turns == 0;
        return is_plain &&
               (find_special_picture(piece) != nullptr || find_painting(piece, mega_drive_suffix) != nullptr);
    });
    if (painting == level.terrain.end() || level.header.special_picture != 0)
        return;
    const nxlv::Piece piece = std::move(*painting);
    level.terrain.erase(painting);
    const SpecialPicture* exact = find_special_picture(piece);
    const SpecialPicture& picture = exact != nullptr ? *exact : *find_painting(piece, mega_drive_suffix);

    const int right = picture.x - piece.x;
    for (auto* pieces : {&level.terrain, &level.gadgets}) {
        for (nxlv::Piece& other : *pieces) {
            other.x += right;
            other.y -= piece.y;
        }
    }
    nxlv::Header& header = level.header;
    header.special_picture = picture.number;
    header.width = lvl::playable_width;
    if (header.view_left)
        *header.view_left += right;
    if (exact != nullptr)
        return;
    move_to_dos_places(level.gadgets, picture, style);
    header.view_left.reset();
    losses.add(origin_of(piece), "special-picture", "the DOS game has only a wider version of the Mega Drive's picture",
               "that is used, with the entrance and exit where the DOS level has them", full_name(piece));
}

}  // namespace levelc::lemmings
