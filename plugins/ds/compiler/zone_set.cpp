// A zone leaves out no more than it must. Eyes are only samples, so an item that none has seen may still show from
// between them. Such items are ranked by how likely that is, and the least likely go first, and only where they lie in
// a view that is still too full. If that is not enough, items that were seen follow, smallest first, as long as no eye
// loses more than a sliver of its picture. What shows almost only through sky faces goes in any case.
#include "plugins/ds/compiler/zone_set.hpp"

#include <algorithm>
#include <bit>
#include <functional>
#include <numeric>

namespace levelc::lunx {
namespace {

/// Of a screen, over all directions of one eye. Beyond it, a view is left to overflow, and is reported.
constexpr float most_loss = 0.01F;

constexpr float large_on_screen = 0.1F;  // of a screen

/// For each of the Scenery's items, the sums over some sights.
struct Tally {
    std::vector<float> seen, behind_sky;
};

Tally tally_of(const Scenery& scenery, std::span<const Sight* const> sights) {
    Tally tally{std::vector<float>(scenery.items.size()), std::vector<float>(scenery.items.size())};
    for (const Sight* sight : sights) {
        for (const Glimpse& glimpse : sight->glimpses) {
            tally.seen[glimpse.item] += glimpse.seen;
            tally.behind_sky[glimpse.item] += glimpse.behind_sky;
        }
    }
    return tally;
}

/// About how much of the screen an item would take from the zone's nearest point, if nothing hid it.
float size_from(const Floats& low, const Floats& high, const Item& item) {
    const auto gap_along = [&](std::size_t axis) {
        return std::max(16.0F, std::max(item.min[axis] - high[axis], low[axis] - item.max[axis]));
    };
    const Floats gap{gap_along(0), gap_along(1), gap_along(2)};
    return std::min(0.2F * item.area / inner(gap, gap), 1.0F);
}

/// The places of the zone's items, each list in the order in which they may go.
struct Ranking {
    std::vector<std::size_t> spare;   // not seen, and small even if they were
    std::vector<std::size_t> needed;  // seen, or so near that a nook which no eye found would be full of them
};

/// A stable radix sort, which is several times faster here than one that compares.
void sort_by_upper_half(std::vector<std::uint64_t>& numbers) {
    std::vector<std::uint64_t> sorted(numbers.size());
    for (unsigned shift = 32; shift < 64; shift += 8) {
        std::array<Index, 256> starts{};
        for (const std::uint64_t number : numbers)
            ++starts[number >> shift & 0xFFU];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), Index{0});
        for (const std::uint64_t number : numbers)
            sorted[starts[number >> shift & 0xFFU]++] = number;
        numbers.swap(sorted);
    }
}

/// By how much of the screen is at stake for each face. An unseen item is likelier to show if eyes nearby saw it, or
/// if much else of its cell was seen.
Ranking least_missed_first(const Scenery& scenery, const Evidence& evidence, const Tally& within, const Tally& nearby) {
    std::vector<float> owned(scenery.owners), seen(scenery.owners);
    for (const Index item : evidence.items) {
        owned[scenery.items[item].owner] += 1;
        seen[scenery.items[item].owner] += within.seen[item] > 0 ? 1.0F : nearby.seen[item] > 0 ? 0.2F : 0.0F;
    }
    std::vector<std::uint64_t> ranks;  // a stake above a place; floats that are not negative sort as their bits do
    std::vector<std::uint8_t> is_needed(evidence.items.size());
    ranks.reserve(evidence.items.size());
    const Floats low = to_floats(evidence.bounds.min), high = to_floats(evidence.bounds.max);
    for (std::size_t i = 0; i < evidence.items.size(); ++i) {
        const Index index = evidence.items[i];
        const Item& item = scenery.items[index];
        if (item.kind == Item::Kind::sky || item.kind == Item::Kind::mesh)
            continue;
        const float size = size_from(low, high, item);
        is_needed[i] = static_cast<std::uint8_t>(within.seen[index] > 0 || size > large_on_screen);
        const float guess = size * (0.02F + 0.1F * seen[item.owner] / owned[item.owner]);
        const float stake =
            (within.seen[index] + 0.5F * nearby.seen[index] + guess) / static_cast<float>(item.faces.count + 2);
        ranks.push_back(std::uint64_t{std::bit_cast<std::uint32_t>(stake)} << 32U | i);
    }
    sort_by_upper_half(ranks);
    Ranking ranking;
    ranking.spare.reserve(ranks.size());
    ranking.needed.reserve(ranks.size());
    for (const std::uint64_t rank : ranks)
        (is_needed[static_cast<Index>(rank)] != 0 ? ranking.needed : ranking.spare).push_back(static_cast<Index>(rank));
    return ranking;
}

/// Takes items out of the loads of a zone's eyes.
class Thinner {
public:
    explicit Thinner(std::vector<Loads> loads) : loads_(std::move(loads)), too_full_(loads_.size()) {}

    void aim_at(float load) {
        aim_ = load;
        std::ranges::transform(loads_, too_full_.begin(), [&](const Loads& each) { return each.gazes_above(aim_); });
    }

    bool is_in_a_full_view(std::size_t item) {
        for (std::size_t eye = 0; eye < loads_.size(); ++eye) {
            // Loads only fall, so the gazes that were too full need a new look only when they would decide.
            const Gazes gazes = loads_[eye].gazes_at(item);
            if ((too_full_[eye] & gazes) != 0)
                too_full_[eye] = loads_[eye].gazes_above(aim_);
            if ((too_full_[eye] & gazes) != 0)
                return true;
        }
        return false;
    }

    /// A view that is not too full has no more say, so its load is left as it is.
    void drop(std::size_t item) {
        for (std::size_t eye = 0; eye < loads_.size(); ++eye)
            if ((too_full_[eye] & loads_[eye].gazes_at(item)) != 0)
                loads_[eye].drop(item, too_full_[eye]);
    }

    float peak() const {
        return std::transform_reduce(loads_.begin(), loads_.end(), 0.0F, std::ranges::max, std::mem_fn(&Loads::peak));
    }

private:
    std::vector<Loads> loads_;
    std::vector<Gazes> too_full_;
    float aim_ = 0;
};

/// What each of some sights has lost so far.
class Losses {
public:
    Losses(std::span<const Sight* const> sights, std::size_t items)
        : shares_(items * sights.size()), totals_(sights.size()) {
        for (std::size_t i = 0; i < sights.size(); ++i)
            for (const Glimpse& glimpse : sights[i]->glimpses)
                shares_[glimpse.item * sights.size() + i] = glimpse.seen;
    }

    bool try_to_lose(Index item) {
        const auto shares = std::span(shares_).subspan(item * totals_.size(), totals_.size());
        for (std::size_t i = 0; i < shares.size(); ++i)
            if (totals_[i] + shares[i] > most_loss)
                return false;
        std::ranges::transform(totals_, shares, totals_.begin(), std::plus());
        return true;
    }

private:
    std::vector<float> shares_;  // by item, and then by sight
    std::vector<float> totals_;
};

}  // namespace

ZoneSet choose_set(const Scenery& scenery, const Evidence& evidence) {
    const Tally within = tally_of(scenery, evidence.within), nearby = tally_of(scenery, evidence.nearby);
    const Ranking ranking = least_missed_first(scenery, evidence, within, nearby);
    ZoneSet set{std::vector<bool>(scenery.items.size())};
    Thinner thinner(evidence.loads);
    const auto drop = [&](std::size_t i) {
        thinner.drop(i);
        set.drops[evidence.items[i]] = true;
        set.dropped_share += 1 / static_cast<float>(evidence.items.size());
    };

    Losses losses(evidence.within, scenery.items.size());
    // What lies within the zone is likely to be in plain sight from some part of it.
    const auto is_mostly_behind_sky = [&](Index item) {
        const auto [x, y, z] = scenery.items[item].centre;
        return within.behind_sky[item] > 10 * within.seen[item] + nearby.seen[item] &&
               !contains(padded(evidence.bounds, 16), {x, y, z});
    };

    thinner.aim_at(comfortable_load);
    for (std::size_t i = 0; i < evidence.items.size(); ++i)
        if (is_mostly_behind_sky(evidence.items[i]) && losses.try_to_lose(evidence.items[i]))
            drop(i);
    for (const std::size_t i : ranking.spare)
        if (!set.drops[evidence.items[i]] && thinner.is_in_a_full_view(i))
            drop(i);
    thinner.aim_at(1);
    for (const std::size_t i : ranking.needed) {
        if (!set.drops[evidence.items[i]] && thinner.is_in_a_full_view(i) && losses.try_to_lose(evidence.items[i])) {
            drop(i);
            set.is_tight = true;
        }
    }
    set.load = thinner.peak();
    for (const Sight* sight : evidence.within) {
        set.own_loss = std::max(set.own_loss, loss_of(set, *sight));
        set.behind_sky = std::max(set.behind_sky, left_behind_sky(set, *sight));
    }
    return set;
}

float loss_of(const ZoneSet& set, const Sight& sight) {
    float loss = 0;
    for (const Glimpse& glimpse : sight.glimpses)
        loss += set.drops[glimpse.item] ? glimpse.seen : 0;
    return loss;
}

float left_behind_sky(const ZoneSet& set, const Sight& sight) {
    float left = 0;
    for (const Glimpse& glimpse : sight.glimpses)
        left += set.drops[glimpse.item] ? 0 : glimpse.behind_sky;
    return left;
}

}  // namespace levelc::lunx
