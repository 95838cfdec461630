// What an editor can say and a .lvl cannot. Comments, credits, music, colours and ONE_WAY change no puzzle, and pass
// in silence.
#include "plugins/lemmings/lvl/lower.hpp"

namespace levelc::lemmings {
namespace {

void note_keys(const std::vector<Property>& properties, Losses& losses) {
    for (const Property& property : properties)
        if (property.key != "AUTOSTEEL")
            losses.add(property.origin, "unsupported-key", "a key has no classic form", "left out", property.key);
}

void note_section(const nxlv::Entry& section, Losses& losses) {
    if (section.name == "LEMMING")
        losses.add(section.origin, "preplaced", "the classic game has no preplaced lemmings",
                   "they come from the entrance");
    else if (section.name == "TALISMAN")
        losses.add(section.origin, "talisman", "the classic game has no talismans", "left out");
    else if (section.name == "PRETEXT" || section.name == "POSTTEXT")
        losses.add(section.origin, "text", "the classic game shows no text before or after a level", "left out");
    else
        losses.add(section.origin, "unsupported-section", "a section has no classic form", "left out",
                   '$' + section.name);
}

void strip_piece(nxlv::Piece& piece, PieceKind kind, nxlv::Dialect dialect, Losses& losses) {
    nxlv::reduce_turns(piece);
    if (piece.quarter_turns != 0 || piece.flip_horizontal)
        losses.add(origin_of(piece), "rotate-or-hflip",
                   "the classic game cannot rotate a piece or flip it horizontally", "placed without that");
    piece.quarter_turns = 0;
    piece.flip_horizontal = false;

    std::vector<Property> keys = nxlv::unknown_lines(piece);
    const auto add_key_if = [&](bool matters, std::string_view key) {
        if (const Property* property = nxlv::find(piece.source.entry, key); matters && property != nullptr)
            keys.push_back(*property);
    };
    add_key_if(piece.lemmings > 0, "LEMMINGS");
    add_key_if(!piece.skill.empty(), "SKILL");
    add_key_if(piece.pairing.has_value(), "PAIRING");
    add_key_if(kind == PieceKind::gadget && piece.erase, "ERASE");
    // NeoLemmix writes the size of every gadget, and heeds it only for those that the registry repeats.
    const bool is_numbered = id_of(piece, kind, dialect).has_value();
    add_key_if(is_numbered && piece.width > 0, "WIDTH");
    add_key_if(is_numbered && piece.height > 0, "HEIGHT");
    note_keys(keys, losses);
    for (const nxlv::Entry& section : piece.source.entry.sections)
        note_section(section, losses);
}

}  // namespace

void strip_extras(nxlv::Level& level, Losses& losses) {
    note_keys(nxlv::unknown_lines(level.header), losses);
    for (const nxlv::Source& section : level.other_sections)
        if (section.entry.name != "SKILLSET")  // overridden by a later one
            note_section(section.entry, losses);
    for (nxlv::Piece& piece : level.gadgets)
        strip_piece(piece, PieceKind::gadget, level.dialect, losses);
    for (nxlv::Piece& piece : level.terrain)
        strip_piece(piece, PieceKind::terrain, level.dialect, losses);

    if (level.dialect == nxlv::Dialect::lemmingsjs) {
        for (const nxlv::Group& group : level.groups)
            note_section(group.source.entry, losses);
    } else {
        for (const nxlv::Steel& steel : std::exchange(level.steel, {}))
            losses.add(origin_of(steel), "steel", "NeoLemmix ignores $STEEL",
                       "left out, unless nxlv.read_as is lemmingsjs");
    }
}

}  // namespace levelc::lemmings
