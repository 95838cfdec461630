// Facts about a record that a .lun has no room for.
#pragma once

#include <levelc/entity.hpp>
#include <levelc/scene.hpp>

#include <string_view>
#include <vector>

namespace levelc::tables {

/// Where the entity faces, in the Scene's space.
inline Vec3 forward_in(const Scene& scene, const Entity& entity) {
    const Vec3 exact = with_up(forward_of(angles_of(entity)), scene.up);
    const auto tidy = [](double value) { return std::round(value * 1e12) / 1e12; };  // cos(90°) is not quite 0
    return {tidy(exact.x), tidy(exact.y), tidy(exact.z)};
}

/// The hulls in the order of their owners' records, so that each record has a range of them.
struct HullTable {
    struct Row {
        const Hull* hull;
        Index owner;
    };
    struct Range {
        Index first = 0, count = 0;
    };
    std::vector<Row> rows;
    std::vector<Range> of_record;
};

inline HullTable hull_table(const Scene& scene) {
    HullTable table{{}, std::vector<HullTable::Range>(scene.records.size())};
    for (const Hull& hull : scene.hulls)
        table.rows.push_back({&hull, scene.entities[hull.entity].record});
    std::ranges::stable_sort(table.rows, {}, &HullTable::Row::owner);
    for (Index i = 0; i < table.rows.size() && table.rows[i].owner != none; ++i)
        if (HullTable::Range& range = table.of_record[table.rows[i].owner]; range.count++ == 0)
            range.first = i;
    return table;
}

constexpr std::string_view name_of(Contents contents) {
    constexpr std::string_view names[] = {"solid", "liquid", "clip", "trigger", "origin", "empty"};
    return names[static_cast<std::size_t>(contents)];
}

constexpr std::string_view name_of(Liquid liquid) {
    constexpr std::string_view names[] = {"water", "slime", "lava"};
    return names[static_cast<std::size_t>(liquid)];
}

constexpr std::string_view name_of(Look look) {
    constexpr std::string_view names[] = {"opaque", "cutout", "translucent", "sky"};
    return names[static_cast<std::size_t>(look)];
}

/// A parameter that did not fit must not pass for 0.
inline void report_unfit_parameters(const Scene& scene, Diagnostics& diagnostics) {
    for (const Record& record : scene.records)
        if (record.unfit)
            diagnostics.report(*record.unfit);
}

}  // namespace levelc::tables
