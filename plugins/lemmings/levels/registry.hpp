// The style registry: which classic ground set a style is, and which id each of its named pieces has there.
#pragma once

#include <levelc/context.hpp>

#include <array>
#include <optional>

#include "formats/lvl/ground.hpp"
#include "formats/lvl/level.hpp"
#include "formats/nxlv/level.hpp"

namespace levelc::lemmings {

using lvl::Effect;
using lvl::Rect;

enum class PieceKind : std::uint8_t { terrain, gadget };

constexpr std::string_view kind_name(PieceKind kind) { return kind == PieceKind::terrain ? "terrain" : "gadget"; }

/// The games number their ground sets differently, and a .lvl does not say whose numbers it uses.
enum class Game : std::uint8_t { combined, original, ohno, xmas };

inline constexpr std::array<std::string_view, 4> game_names = {"combined", "original", "ohno", "xmas"};

/// How copies of a classic object fill a gadget that NeoLemmix can resize.
enum class Repeat : std::uint8_t { never, across, both_ways };

/// A classic object that NeoLemmix shows as part of another, such as the torches on an exit.
struct PartOf {
    int id = 0, x = 0, y = 0;
};

struct PieceInfo {
    int id = 0;
    std::string style{};  // where NeoLemmix keeps it, if not under the style's theme
    std::string name{};
    int width = 0, height = 0;  // in the classic set
    Rect picture{};             // NeoLemmix's, trimmed or extended, from the classic piece's corner
    bool steel = false;
    Effect effect = Effect::none;
    Repeat repeat = Repeat::never;
    std::optional<PartOf> part_of{};
};

/// Whether a gadget is an entrance or an exit, without which no level can be won.
inline bool is_door(const PieceInfo& gadget) { return gadget.id == lvl::entrance_id || gadget.effect == Effect::exit; }

struct Style {
    std::string name{};
    std::string alias{};                          // LemmingsJS's name for it, if that is another
    std::string theme{};                          // NeoLemmix's name for it
    std::array<std::optional<int>, 4> grounds{};  // by Game
    std::vector<PieceInfo> terrain{}, gadgets{};

    const std::vector<PieceInfo>& pieces(PieceKind kind) const {
        return kind == PieceKind::terrain ? terrain : gadgets;
    }
    const std::string& editor_name() const { return alias.empty() ? name : alias; }
    bool is_called(std::string_view any_name) const;
};

using Registry = std::vector<Style>;

/// The ten sets of the DOS games.
const Registry& classic_sets();
/// Adds the styles of a YAML tree. A style or piece that is there already is changed.
void extend(Registry& registry, const Value& styles);
/// YAML that `extend` reads.
std::string to_yaml(const Registry& registry);
/// The classic sets, extended by the files of `lemmings.registry`.
Registry load_registry(Context& context);

/// By name, alias or theme. `ground_N` is always known: it is set N, with no named pieces.
std::optional<Style> find_style(const Registry& registry, std::string_view name);
Style style_of_ground(const Registry& registry, int number, Game game);
/// The style whose pieces have exactly these sizes.
const Style* identify(const Registry& registry, const lvl::Ground& ground);

/// LemmingsJS's STYLE, with no ground set if it is unknown; otherwise the style that keeps most of the level.
Style choose_style(const Registry& registry, const nxlv::Level& level, Game game);

const PieceInfo* find_piece(const Style& style, PieceKind kind, int id);
/// By its name, unless it says that it is of another style.
const PieceInfo* find_piece(const Style& style, PieceKind kind, const nxlv::Piece& piece);
const PieceInfo* find_in_any_set(const Registry& registry, PieceKind kind, const nxlv::Piece& piece);
/// The id of a piece named `terrain_N` or `object_N`, or in LemmingsJS's dialect plain `N`.
std::optional<int> id_of(const nxlv::Piece& piece, PieceKind kind, nxlv::Dialect dialect);
/// What `id_of` takes in either dialect.
std::string numbered_name(PieceKind kind, int id);

}  // namespace levelc::lemmings
