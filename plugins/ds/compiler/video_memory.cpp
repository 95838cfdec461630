// Picking is a knapsack problem with several choices for each item and three kinds of room. It is solved greedily, from
// the best encoding of each list. While something overflows, the pick changes where that loses least for each byte of
// overflow that it removes; each change lessens the overflow, so this ends. The last change often frees too much, so
// the room is then spent again, where it gains most for each byte.
//
// Compressed texels must lie in slot 0 or 2, and each two bytes of them claim a byte of slot 1:
//
//     slot 0          slot 1            slot 2          slot 3
//     |AAAAAAAA......|aaaa....|bb......|BBBB..........|..............|
#include "plugins/ds/compiler/video_memory.hpp"

#include "formats/lunx/compression.hpp"

#include <levelc/contract.hpp>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <utility>

namespace levelc::lunx {
namespace {

constexpr std::int64_t slot = texture_slot_size;
constexpr std::array memory_kinds{&Memory::texels, &Memory::compressed, &Memory::palettes};

Memory exchanged(const Memory& used, const Memory& old, const Memory& fresh) {
    return used + fresh + Memory{-old.texels, -old.compressed, -old.palettes};
}

/// A byte of palette counts for as much of its memory as this many of texels.
constexpr std::int64_t palette_weight = 5;

std::int64_t overflow_of(const Memory& used, const Memory& budget) {
    const auto over = [&](std::int64_t Memory::* kind) { return std::max<std::int64_t>(used.*kind - budget.*kind, 0); };
    return over(&Memory::texels) + over(&Memory::compressed) + palette_weight * over(&Memory::palettes);
}

struct Picks {
    std::vector<std::size_t> encodings;
    Memory used;
};

/// The most by which a change within the list can move each kind of memory.
Memory swing_of(std::span<const Encoding> list) {
    Memory swing;
    for (const Encoding& encoding : list)
        for (const auto kind : memory_kinds)
            swing.*kind = std::max(swing.*kind, encoding.memory.*kind);
    return swing;
}

/// The cheapest change within one list. Its price depends on the other lists only through how far the picks are over
/// or under the budget, and on that only within the list's swing, so it seldom has to be found again.
struct Change {
    Memory swing{};
    std::optional<Memory> excess{};  // within the swing, at which the change was found
    std::optional<double> cost{};
    std::size_t encoding = 0;
};

/// Makes the change for which `price(old encoding, new encoding, memory after it)` is least, until none has a price.
template <class Price>
void make_cheapest_changes(Picks& picks, std::span<const std::vector<Encoding>> lists, const Memory& budget,
                           const Price& price) {
    const auto update = [&](Change& change, std::span<const Encoding> list, const Encoding& old) {
        Memory excess;
        for (const auto kind : memory_kinds)
            excess.*kind = std::clamp(picks.used.*kind - budget.*kind, -(change.swing.*kind), change.swing.*kind);
        if (change.excess == excess)
            return;
        change = {change.swing, excess};
        for (std::size_t i = 0; i < list.size(); ++i) {
            const std::optional<double> cost = price(old, list[i], exchanged(picks.used, old.memory, list[i].memory));
            if (cost && (!change.cost || *cost < *change.cost))
                change = {change.swing, excess, cost, i};
        }
    };
    std::vector<Change> changes;
    for (const std::vector<Encoding>& list : lists)
        changes.push_back({swing_of(list)});
    while (true) {
        std::size_t best = lists.size();
        for (std::size_t i = 0; i < lists.size(); ++i) {
            update(changes[i], lists[i], lists[i][picks.encodings[i]]);
            if (changes[i].cost && (best == lists.size() || *changes[i].cost < *changes[best].cost))
                best = i;
        }
        if (best == lists.size())
            return;
        const std::size_t old = std::exchange(picks.encodings[best], changes[best].encoding);
        picks.used = exchanged(picks.used, lists[best][old].memory, lists[best][picks.encodings[best]].memory);
        changes[best].excess.reset();
    }
}

}  // namespace

Memory operator+(const Memory& a, const Memory& b) {
    return {a.texels + b.texels, a.compressed + b.compressed, a.palettes + b.palettes};
}

Memory memory_for(Format format, ImageSize size, std::size_t palette_bytes) {
    const auto bytes = static_cast<std::int64_t>(texel_bytes(format, size));
    return {bytes, format == Format::compressed ? bytes * 2 / 3 : 0, static_cast<std::int64_t>(palette_bytes)};
}

Memory memory_budget(std::int64_t texel_bytes, std::int64_t palette_bytes) {
    const auto in_a_slot = [](std::int64_t bytes) { return std::clamp<std::int64_t>(bytes, 0, slot); };
    return {texel_bytes, in_a_slot(2 * (texel_bytes - slot)) + in_a_slot(texel_bytes - 2 * slot), palette_bytes};
}

bool fits_in(const Memory& used, const Memory& budget) { return overflow_of(used, budget) == 0; }

std::vector<std::size_t> pick_encodings(std::span<const std::vector<Encoding>> lists, const Memory& budget) {
    Picks picks;
    for (const std::vector<Encoding>& list : lists) {
        LEVELC_ASSERT(!list.empty());
        picks.encodings.push_back(
            static_cast<std::size_t>(std::ranges::min_element(list, {}, &Encoding::loss) - list.begin()));
        picks.used = picks.used + list[picks.encodings.back()].memory;
    }
    const auto price_of_saving = [&](const Encoding& old, const Encoding& fresh, const Memory& after) {
        const std::int64_t saved = overflow_of(picks.used, budget) - overflow_of(after, budget);
        return saved > 0 ? std::optional((fresh.loss - old.loss) / static_cast<double>(saved)) : std::nullopt;
    };
    const auto price_of_spending = [&](const Encoding& old, const Encoding& fresh, const Memory& after) {
        const std::int64_t spent = std::max<std::int64_t>(after.texels - picks.used.texels, 1);
        const bool gains = fresh.loss < old.loss && fits_in(after, budget);
        return gains ? std::optional((fresh.loss - old.loss) / static_cast<double>(spent)) : std::nullopt;
    };
    make_cheapest_changes(picks, lists, budget, price_of_saving);
    make_cheapest_changes(picks, lists, budget, price_of_spending);
    return picks.encodings;
}

TexelLayout lay_out_texels(std::span<const TexelBlock> blocks) {
    const auto is_compressed = [](const TexelBlock& block) { return block.format == Format::compressed; };
    const auto bytes_of = [&](std::size_t i) {
        const Memory memory = memory_for(blocks[i].format, blocks[i].size, 0);
        return static_cast<std::uint32_t>(is_compressed(blocks[i]) ? memory.compressed : memory.texels);
    };
    std::vector<std::size_t> order(blocks.size());
    std::iota(order.begin(), order.end(), 0);
    // All sizes are powers of two, so the largest first leave no gap that a later one could not use.
    if (std::ranges::any_of(blocks, is_compressed))
        std::ranges::stable_sort(order, std::greater(), bytes_of);

    struct Gap {
        std::uint32_t from, to;
    };
    constexpr std::uint32_t size = texture_slot_size, endless = std::numeric_limits<std::uint32_t>::max();
    TexelLayout layout{std::vector<std::uint32_t>(blocks.size())};
    const auto place = [&](std::span<Gap> gaps, bool compressed) {
        for (const std::size_t i : order) {
            if (is_compressed(blocks[i]) != compressed)
                continue;
            Gap& gap = *std::ranges::find_if(gaps, [&](const Gap& g) { return g.to - g.from >= bytes_of(i); });
            layout.addresses[i] = std::exchange(gap.from, gap.from + bytes_of(i));
            const std::uint32_t claimed = block_palettes_address(layout.addresses[i]) + bytes_of(i) / 2;
            layout.end = std::max({layout.end, gap.from, compressed ? claimed : 0});
        }
    };
    // What slots 0 and 2 cannot take goes beyond the memory's end, where no budget reaches.
    std::array slots{Gap{0, size}, Gap{2 * size, 3 * size}, Gap{4 * size, endless}};
    place(slots, true);

    const std::uint32_t first = slots[0].from, second = slots[1].from - 2 * size;
    const auto aligned = [](std::uint32_t address) { return (address + 15) / 16 * 16; };
    std::vector<Gap> gaps{{first, size},
                          {aligned(size + first / 2), size + size / 2},
                          {aligned(size + size / 2 + second / 2), 2 * size},
                          {2 * size + second, endless}};
    if (second == 0)
        gaps = {gaps[0], {gaps[1].from, endless}};
    if (first == 0 && second == 0)
        gaps = {{0, endless}};
    place(gaps, false);
    return layout;
}

}  // namespace levelc::lunx
