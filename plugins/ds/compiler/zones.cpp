// A cell's visibility is conservative, and most of what it lets through is hidden all the same: behind detail, behind
// corners, or from all but one end of the cell. Where that makes a frame too full, or shows a room behind a sky face,
// the cell becomes a zone, which has its own set of batches:
//
//   1. Eyes in the zone look around, and a set is chosen from what they saw (zone_set.cpp).
//   2. Fresh eyes test the set. While they see much that it lacks, they join the others, and it is chosen anew. So do
//      eyes in the nooks that none of those could see into.
//   3. If what is seen is itself too much, or the tests go on failing, the zone is halved, and each half starts again.
//
// It takes only polygons and points, so it works as well in a level that leaks, or has no brushes at all. Zones are
// fitted a generation at a time. Each has its own seed and reads only the sights of earlier generations, which keeps
// the result apart from the number of threads.
#include "plugins/ds/compiler/zones.hpp"

#include "plugins/ds/compiler/eye_space.hpp"
#include "plugins/ds/compiler/fixed.hpp"
#include "plugins/ds/compiler/zone_set.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/parallel.hpp>

#include <deque>

namespace levelc::lunx {
namespace {

/// For a zone: the eyes at which loads are always estimated, those at which they may be, those that may test its
/// set, and those that are added for its nooks.
constexpr std::size_t first_load_eyes = 6, load_eyes = 20, most_tests = 12, most_nooks = 8;
constexpr double smallest_zone = 96;  // map units; one whose longest side is shorter is not halved

/// Shares of a screen: what a fresh eye may lose, and what may show behind the sky, before more work is done.
constexpr float tolerable_loss = 0.01F, noticeable_behind_sky = 0.005F;

/// With this much in plain sight, no half of a zone would fit either, and its frames lose more than any set does.
constexpr float hopeless_load = 1.25F;

/// Choosing a zone's set takes about as long as this many sights, however few new ones it needs.
constexpr std::size_t sights_for_a_choice = 2;

constexpr float overflowing = 2;  // a zone that is more urgent than this has views that do not fit

struct Zone {
    Index cell = 0;
    EyeSpace space{};
    std::uint32_t seed = 0;
    std::deque<Sight> new_sights{};  // evidence points at them, so they must not move
    Words set{};                     // packed; empty if it leaves nothing out
    float urgency = 0;               // of halving it; 0 if that would not help
};

struct Fitting {
    const Scenery& scenery;
    const ZoneOptions& options;
    std::vector<std::vector<Index>> items{};       // that each cell may see
    std::deque<std::pair<Index, Sight>> sights{};  // each with its cell
};

Words packed_set(const Fitting& fitting, Index cell, const ZoneSet& set) {
    const std::uint32_t batches = lunx_count(&fitting.scenery.level, LUNX_BATCHES);
    Words bits((batches + 31) / 32), packed;
    for (const Index item : fitting.items[cell])
        if (item < batches && !set.drops[item])
            bits[item / 32] |= 1U << (item % 32);
    for (std::size_t word = 0, head = 0; word < bits.size(); ++word) {
        if (word % 32 == 0) {
            head = packed.size();
            packed.push_back(0);
        }
        if (bits[word] != 0) {
            packed[head] |= 1U << (word % 32);
            packed.push_back(bits[word]);
        }
    }
    return packed;
}

Sight sight_from(const Fitting& fitting, Index cell, const Vec3& eye, std::mt19937& random) {
    const Vec2 shift{random_share(random) - 0.5, random_share(random) - 0.5};
    return look_around(fitting.scenery, fitting.items[cell], eye, shift);
}

/// For each zone, at the least: a level of few cells has time to look harder.
std::size_t affordable_eyes(const Fitting& fitting) { return std::min<std::size_t>(400 / fitting.items.size(), 6); }

/// The first few eyes settle most cells. The others are asked where those come near to a full frame.
bool has_full_frames(const Fitting& fitting, std::span<const Index> items, std::span<const Vec3> eyes) {
    constexpr float nearly_full = 0.7F;
    float peak = 0;
    for (std::size_t count = first_load_eyes; !eyes.empty(); count = Loads::eyes_at_once) {
        const std::span some = eyes.first(std::min(count, eyes.size()));
        for (const Loads& loads : Loads::at(some, fitting.scenery, items, fitting.options.reserve))
            peak = std::max(peak, loads.peak());
        if (peak > comfortable_load || peak <= nearly_full)
            break;
        eyes = eyes.subspan(some.size());
    }
    return peak > comfortable_load;
}

/// Whether a cell needs a zone. Its first sights are taken here, so that its neighbours have them too.
bool scout(const Fitting& fitting, Zone& zone) {
    const Scenery& scenery = fitting.scenery;
    const std::vector<Index>& items = fitting.items[zone.cell];
    std::mt19937 random(zone.seed);
    const Eyes eyes = eyes_in(scenery.level, zone.space, load_eyes, random);
    const bool is_full = has_full_frames(fitting, items, eyes.spread);
    const bool has_sky = std::ranges::any_of(items, [&](Index i) { return scenery.items[i].kind == Item::Kind::sky; });
    float behind_sky = 0;
    const std::size_t sights =
        !is_full && !has_sky ? 0 : std::max<std::size_t>(affordable_eyes(fitting), is_full ? 2 : 1);
    for (const Vec3& eye : eyes.random.empty() ? eyes.spread : eyes.random)
        if (zone.new_sights.size() < sights)
            for (const Glimpse& glimpse :
                 zone.new_sights.emplace_back(sight_from(fitting, zone.cell, eye, random)).glimpses)
                behind_sky += glimpse.behind_sky;
    return is_full || behind_sky > noticeable_behind_sky;
}

Evidence evidence_for(const Fitting& fitting, const Zone& zone, std::span<const Vec3> eyes) {
    Evidence evidence{bounds_of(zone.space), fitting.items[zone.cell]};
    const Box around = padded(evidence.bounds, std::min(length(evidence.bounds.max - evidence.bounds.min) / 4, 128.0));
    for (const auto& [cell, sight] : fitting.sights)
        if (contains(around, sight.eye) && is_in_line_with(fitting.scenery.level, sight.eye, evidence.bounds))
            (cell == zone.cell && contains(evidence.bounds, sight.eye) ? evidence.within : evidence.nearby)
                .push_back(&sight);
    evidence.loads = Loads::at(eyes.first(std::min(eyes.size(), first_load_eyes)), fitting.scenery, evidence.items,
                               fitting.options.reserve);
    return evidence;
}

/// Gives a say to those of the later eyes whose frames the set leaves too full, and returns whether there are any.
bool add_missed_peaks(const Fitting& fitting, const ZoneSet& set, std::span<const Vec3> eyes, Evidence& evidence) {
    std::vector<Index> kept;
    std::ranges::copy_if(evidence.items, std::back_inserter(kept), [&](Index item) { return !set.drops[item]; });
    const std::span later = eyes.subspan(evidence.loads.size());
    std::vector<Vec3> missed;
    for (std::size_t i = 0; const Loads& loads : Loads::at(later, fitting.scenery, kept, fitting.options.reserve)) {
        if (loads.peak() > std::max(set.load, (1 + comfortable_load) / 2))
            missed.push_back(later[i]);
        ++i;
    }
    std::ranges::move(Loads::at(missed, fitting.scenery, evidence.items, fitting.options.reserve),
                      std::back_inserter(evidence.loads));
    return !missed.empty();
}

/// The more a set leaves out, and the larger its zone, the more eyes in a row must find no fault with it.
std::size_t tests_for(const ZoneSet& set, const Box& zone) {
    const double size = std::clamp(length(zone.max - zone.min) / 600, 0.3, 1.5);
    return static_cast<std::size_t>(size * (1.2 + 3 * set.dropped_share));
}

/// Two corners, where most is seen, for each eye at random.
const Vec3& eye_for_test(const Eyes& eyes, std::size_t test) {
    if (test % 3 == 2 && test / 3 < eyes.random.size())
        return eyes.random[test / 3];
    return eyes.spread[(test - test / 3) % eyes.spread.size()];
}

/// A view that overflows matters most, then what is lost, and then what shows behind the sky.
float urgency_of_halving(const ZoneSet& set, bool is_settled) {
    if (set.load > 1)
        return set.load < hopeless_load ? overflowing + set.load : 0;
    if (!is_settled || set.is_tight)
        return 1 + set.dropped_share;
    return set.behind_sky > noticeable_behind_sky ? std::min(set.behind_sky, 1.0F) : 0;
}

const Sight& look_from(const Fitting& fitting, Zone& zone, const Vec3& eye, Evidence& evidence, std::mt19937& random) {
    return *evidence.within.emplace_back(&zone.new_sights.emplace_back(sight_from(fitting, zone.cell, eye, random)));
}

/// Mends the set until enough eyes in a row find no fault with it, and returns whether they did.
bool put_to_the_test(const Fitting& fitting, Zone& zone, const Eyes& eyes, Evidence& evidence, ZoneSet& set,
                     std::mt19937& random) {
    for (std::size_t test = 0, passed = 0;
         passed < std::max(tests_for(set, evidence.bounds), affordable_eyes(fitting)) || evidence.within.size() < 2;
         ++test) {
        if (test >= (set.load < hopeless_load ? most_tests : 3))
            return false;
        const Sight& sight = look_from(fitting, zone, eye_for_test(eyes, test), evidence, random);
        passed = loss_of(set, sight) <= tolerable_loss + set.own_loss ? passed + 1 : 0;
        if (passed == 0)
            set = choose_set(fitting.scenery, evidence);
    }
    return true;
}

void fit(const Fitting& fitting, Zone& zone) {
    const Scenery& scenery = fitting.scenery;
    std::mt19937 random(zone.seed + 1);
    const Eyes eyes = eyes_in(scenery.level, zone.space, load_eyes, random);
    if (eyes.spread.empty())
        return;
    Evidence evidence = evidence_for(fitting, zone, eyes.spread);
    ZoneSet set = choose_set(scenery, evidence);
    if (add_missed_peaks(fitting, set, eyes.spread, evidence))
        set = choose_set(scenery, evidence);
    const bool is_settled = put_to_the_test(fitting, zone, eyes, evidence, set, random);

    std::vector<Vec3> used(evidence.within.size());
    std::ranges::transform(evidence.within, used.begin(), &Sight::eye);
    for (const Vec3& eye : eyes_for_nooks(scenery.level, zone.space, std::move(used), most_nooks))
        look_from(fitting, zone, eye, evidence, random);
    set = choose_set(scenery, evidence);
    zone.urgency = urgency_of_halving(set, is_settled);
    if (set.dropped_share > 0)
        zone.set = packed_set(fitting, zone.cell, set);
}

std::size_t bytes_of(const Zone& zone) { return zone.set.empty() ? 0 : sizeof(lunx_zone) + 4 * zone.set.size(); }

/// Nothing if it is too small.
std::vector<Zone> halved(const Zone& zone) {
    const Box bounds = bounds_of(zone.space);
    const std::size_t axis = geometry::major_axis(bounds.max - bounds.min);
    if (bounds.max[axis] - bounds.min[axis] < smallest_zone)
        return {};
    Plane plane{.distance = centre(bounds)[axis]};
    plane.normal[axis] = 1;
    std::vector<Zone> halves;
    for (EyeSpace& space : halves_of(zone.space, plane))
        if (!space.empty())
            halves.push_back({zone.cell, std::move(space), zone.seed * 0x9E3779B1U + count_of(halves)});
    return halves;
}

/// Looking around is most of the work, so this keeps the time in step with the size of the level. `for_cells` is what
/// the first generation took. The sky alone is worth halving for only where that was little.
std::size_t most_sights(const Fitting& fitting, std::size_t for_cells, float urgency) {
    const std::size_t allowance = 500 + fitting.scenery.facings.size() / 32;
    return urgency > overflowing ? for_cells + 3 * allowance : urgency >= 1 ? for_cells + allowance : allowance;
}

void share_sights(Fitting& fitting, std::span<Zone> zones) {
    for (Zone& zone : zones)
        for (Sight& sight : std::exchange(zone.new_sights, {}))
            fitting.sights.emplace_back(zone.cell, std::move(sight));
}

std::vector<Zone> cells_in_need(Fitting& fitting, std::vector<EyeSpace> spaces) {
    std::vector<Zone> zones;
    zones.reserve(spaces.size());
    for (EyeSpace& space : spaces)
        zones.push_back({count_of(zones), std::move(space), 2 * count_of(zones)});
    fitting.items.resize(zones.size());
    parallel_for(zones.size(), fitting.options.jobs, 4, [&](std::size_t cell) {
        if (zones[cell].space.empty())
            return;
        fitting.items[cell] = items_seen_from(fitting.scenery, zones[cell].cell);
        if (!scout(fitting, zones[cell]))
            zones[cell].space.clear();
    });
    share_sights(fitting, zones);
    std::erase_if(zones, [](const Zone& zone) { return zone.space.empty(); });
    return zones;
}

/// Those that the bytes suffice for, the earliest first.
Zones tables_of(const lunx_level& level, std::span<const Zone> zones, std::size_t most_bytes) {
    Zones tables;
    for (std::size_t bytes = 0; const Zone& zone : zones) {
        bytes += bytes_of(zone);
        if (zone.set.empty() || bytes > most_bytes)
            continue;
        const Box box = padded(bounds_of(zone.space), 0.125);  // for the rounding of the cells' planes
        tables.zones.push_back({zone.cell,
                                {from_map_units(level, box.min), from_map_units(level, box.max)},
                                append_words(tables.sets, zone.set).first});
    }
    std::ranges::stable_sort(tables.zones, {}, &lunx_zone::cell);
    return tables;
}

}  // namespace

Zones fit_zones(const lunx_level& level, const ZoneOptions& options) {
    Scenery scenery;
    std::vector<EyeSpace> spaces;
    side_by_side(options.jobs, [&] { scenery = scenery_of(level); }, [&] { spaces = spaces_of_cells(level); });
    Fitting fitting{scenery, options};
    std::size_t sights_for_cells = 0;
    std::vector<Zone> done;
    std::size_t bytes = 0, overflowing_halves = 0;
    for (std::vector<Zone> zones = cells_in_need(fitting, std::move(spaces)); !zones.empty();) {
        parallel_for(zones.size(), options.jobs, 1, [&](std::size_t i) { fit(fitting, zones[i]); });
        share_sights(fitting, zones);
        sights_for_cells = sights_for_cells > 0 ? sights_for_cells : fitting.sights.size();
        std::ranges::stable_sort(zones, std::greater(), &Zone::urgency);
        std::size_t planned_bytes = bytes,
                    planned_sights = fitting.sights.size() + sights_for_a_choice * overflowing_halves;
        for (const Zone& zone : zones)
            planned_bytes += bytes_of(zone);
        std::vector<Zone> next;
        for (Zone& zone : zones) {
            const bool has_means = planned_bytes + bytes_of(zone) <= options.most_bytes &&
                                   planned_sights < most_sights(fitting, sights_for_cells, zone.urgency);
            std::vector<Zone> halves = zone.urgency > 0 && has_means ? halved(zone) : std::vector<Zone>();
            if (halves.empty()) {
                bytes += bytes_of(zone);
                done.push_back(std::move(zone));
                continue;
            }
            planned_bytes += bytes_of(zone);
            planned_sights += most_tests + 4;
            overflowing_halves += zone.urgency > overflowing ? halves.size() : 0;
            std::ranges::move(halves, std::back_inserter(next));
        }
        zones = std::move(next);
    }
    return tables_of(level, done, options.most_bytes);
}

}  // namespace levelc::lunx
