// Choosing what a zone leaves out, from what its eyes have seen.
#pragma once

#include "plugins/ds/compiler/loads.hpp"
#include "plugins/ds/compiler/sight.hpp"

namespace levelc::lunx {

/// What is known of a zone.
struct Evidence {
    Box bounds{};
    std::span<const Index> items{};      // that its cell may see
    std::vector<Loads> loads{};          // with all of those, at eyes that are spread over it
    std::vector<const Sight*> within{};  // from eyes in it
    std::vector<const Sight*> nearby{};
};

struct ZoneSet {
    std::vector<bool> drops{};  // for each of the Scenery's items
    float dropped_share = 0;    // of the zone's items
    bool is_tight = false;      // some of those were seen, or lie near
    float load = 0;             // the peak that is left; it is exact only above 1
    float own_loss = 0;         // the most that one of the zone's eyes loses, as `loss_of` has it
    float behind_sky = 0;       // the most of one eye's screen that still shows what a sky face should hide
};

/// Items that no eye has seen are left out until the loads are down to this. The rest is for peaks between the eyes.
inline constexpr float comfortable_load = 0.92F;

ZoneSet choose_set(const Scenery& scenery, const Evidence& evidence);

/// The share of a screen that an eye loses by a set, with all its directions taken together.
float loss_of(const ZoneSet& set, const Sight& sight);

/// The same for what it still gets where a sky face should hide it.
float left_behind_sky(const ZoneSet& set, const Sight& sight);

}  // namespace levelc::lunx
