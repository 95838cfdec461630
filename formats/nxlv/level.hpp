// The editor's model of a level: what a document means, in units that do not depend on its dialect.
// Each part keeps the entry that it was read from, with its unknown lines, so `compose(interpret(document))` prints
// as the document did, and changing, adding or removing a part changes only its own lines.
// Coordinates are pixels from the top left.
#pragma once

#include <array>
#include <optional>

#include "formats/nxlv/document.hpp"

namespace levelc::nxlv {

enum class Dialect : std::uint8_t { neolemmix, lemmingsjs };

/// In the order of a .lvl file.
inline constexpr std::array<std::string_view, 8> classic_skills = {"CLIMBER", "FLOATER", "BOMBER", "BLOCKER",
                                                                   "BUILDER", "BASHER",  "MINER",  "DIGGER"};

inline constexpr int view_width = 320;

/// The text behind a part of the model.
struct Source {
    Entry entry{};
    Index order = none;  // among the sections of its parent; none for a new part
};

struct Header {
    std::string title{}, author{}, music{};
    std::string style{};       // LemmingsJS: the ground set
    std::string theme{};       // NeoLemmix: the style that gives the colours
    std::string background{};  // "style:name"
    int lemmings = 0, save_requirement = 0;
    std::optional<int> seconds{};  // nothing for no limit
    int release_rate = 50;         // on the classic scale, where 99 is fastest; NeoLemmix's slowest are below 1
    bool rate_locked = false, superlemming = false;
    int special_picture = 0;  // n for the classic game's VGASPEC(n-1).DAT
    int width = 0, height = 0;
    std::optional<int> view_left{};  // of the first view
    Source source{};                 // the top level, without its sections; ID and VERSION stay here as text
};

struct Skill {
    std::string name{};          // upper case
    std::optional<int> count{};  // nothing for infinite
    SourcePos origin{};
};

struct Skillset {
    std::vector<Skill> skills{};
    Source source{};
};

/// A terrain piece or a gadget. Its picture is turned clockwise, then flipped, then placed by its top left corner.
struct Piece {
    std::string style{}, name{};
    int x = 0, y = 0;
    int width = 0, height = 0;  // 0 for its own size
    int quarter_turns = 0;      // 0 to 3
    bool flip_horizontal = false, flip_vertical = false;
    bool no_overwrite = false, erase = false, one_way = false, only_on_terrain = false;
    std::string skill{};                       // what a pickup gives
    std::optional<int> lemmings{}, pairing{};  // an entrance's or exit's cap; a teleporter's partner
    Source source{};
};

/// Defines a piece, which terrain with the style `*group` places by name.
struct Group {
    std::string name{};
    bool steel = false;
    std::vector<Piece> terrain{};
    Source source{};
};

inline constexpr std::string_view group_style = "*group";

struct Steel {
    int x = 0, y = 0, width = 0, height = 0;
    Source source{};
};

struct Level {
    Dialect dialect = Dialect::neolemmix;
    Header header{};
    Skillset skillset{};
    std::vector<Piece> terrain{}, gadgets{};
    std::vector<Group> groups{};
    std::vector<Steel> steel{};
    std::vector<Source> other_sections{};  // lemmings, talismans, texts, unknown sections and overridden ones
    std::string encoding{};
};

Dialect detect_dialect(const Document& document);

/// Throws Error for a number that is none.
Level interpret(Document document, Dialect dialect);
/// In another dialect than the level's, every known key is written anew. Piece names are not translated.
Document compose(Level level, Dialect dialect);

bool places_group(const Piece& piece);

/// The same picture with at most one quarter turn, which is all that NeoLemmix can say.
void reduce_turns(Piece& piece);

/// The properties that the model has no field for.
std::vector<Property> unknown_lines(const Header& header);
std::vector<Property> unknown_lines(const Piece& piece);

/// Whether bare `OBJECT` and `TERRAIN` lines stand for sections, as in the earliest files.
bool has_obsolete_syntax(const Document& document);
void modernize(Document& document);

}  // namespace levelc::nxlv
