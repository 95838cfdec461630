// Faces are sorted by plane and material, each such group is divided where wide gaps open, and each part by texture
// mapping. Dividing too finely only costs triangles, so it is also how the work on one sheet is bounded.
#include "framework/passes/cover/sheets.hpp"

#include <levelc/contract.hpp>
#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/projection.hpp>
#include <levelc/parallel.hpp>

#include <bit>
#include <map>
#include <numeric>

namespace levelc::passes {
namespace {

/// Faces further apart than this, in map units, are not worth one polygon: it would span several rooms.
constexpr double widest_gap_in_a_sheet = 128;

/// Work on a sheet takes time with the square of its corners.
constexpr std::size_t most_corners_in_a_sheet = 1536, most_pieces_in_a_fragment = 192;

/// A face that was cut into this many more pieces than it need be is drawn whole, without a look at the pieces.
constexpr std::size_t most_needless_pieces = 48;

/// Faces can share a sheet only if these are equal.
struct SheetKey {
    Index material, record, model, traits, opacity;
    std::array<std::int64_t, 4> plane;

    friend bool operator==(const SheetKey&, const SheetKey&) = default;
};

/// Entities that ask for different smoothing get different numbers.
std::vector<Index> smoothing_classes(const Scene& scene) {
    std::map<std::pair<std::string_view, std::string_view>, Index> known;
    std::vector<Index> classes;
    classes.reserve(scene.entities.size());
    for (const Entity& entity : scene.entities) {
        const std::pair keys(text_of(entity, "_phong"), text_of(entity, "_phong_angle"));
        classes.push_back(known.emplace(keys, static_cast<Index>(known.size())).first->second);
    }
    return classes;
}

SheetKey key_of(const Face& face, const Scene& scene, std::span<const Index> smoothing) {
    // The odd offset keeps the values that mappers use away from the steps.
    const auto step = [](double value) { return static_cast<std::int64_t>(value + 1e9 + 0.4142); };
    const Plane& plane = face.facet->plane;
    const Index entity = face.entity;
    const Index traits = smoothing[entity] << 4 | static_cast<Index>(face.look) << 2 | (face.drawn ? 2U : 0U) |
                         (face.two_sided ? 1U : 0U);
    return {
        face.source->material,
        scene.entities[entity].record,
        face.solid->model,
        traits,
        std::bit_cast<Index>(face.opacity),
        {step(plane.distance), step(plane.normal.x * 1000), step(plane.normal.y * 1000), step(plane.normal.z * 1000)}};
}

std::uint64_t hash_of(const SheetKey& key) {
    std::uint64_t hash = 0;
    const auto add = [&](std::uint64_t word) { hash = std::rotl((hash ^ word) * 0x9E3779B97F4A7C15, 29); };
    for (const Index word : {key.material, key.record, key.model, key.traits})
        add(word);
    for (const std::int64_t word : key.plane)
        add(static_cast<std::uint64_t>(word));
    return hash;
}

bool continues(const Face& leader, const Face& face, Vec2 period) {
    if (leader.uncut || face.uncut)
        return false;
    std::optional<Vec2> shift;
    for (const Vec3& corner : face.facet->winding) {
        if (std::abs(height_above(leader.facet->plane, corner)) > geometry::tolerance::coplanar)
            return false;
        const Vec2 gap =
            geometry::texel_at(face.source->projection, corner) - geometry::texel_at(leader.source->projection, corner);
        if (!shift)
            shift = {std::round(gap.x / period.x) * period.x, std::round(gap.y / period.y) * period.y};
        if (face.drawn &&
            !(std::max(std::abs(gap.x - shift->x), std::abs(gap.y - shift->y)) < geometry::tolerance::same_texel))
            return false;
    }
    return true;
}

std::vector<Fragment> fragments_of(std::span<const Face> faces, std::span<const Remains> whole_faces) {
    std::vector<Fragment> fragments;
    fragments.reserve(faces.size() / 2);
    for (std::size_t i = 0; i < faces.size(); ++i) {
        const Face& face = faces[i];
        auto pieces = pieces_of(face);
        if (!face.kept || pieces.empty())
            continue;
        const auto whole = i < whole_faces.size() ? pieces_of(face, whole_faces[i]) : pieces;
        if (pieces.size() > most_needless_pieces + 2 * whole.size())
            pieces = whole;
        if (pieces.size() <= most_pieces_in_a_fragment) {
            fragments.push_back({&face, pieces, whole.size() <= most_pieces_in_a_fragment ? whole : pieces});
            continue;
        }
        // Pieces that follow each other lie together, since such a face was halved before it was cut.
        for (std::size_t first = 0; first < pieces.size(); first += most_pieces_in_a_fragment) {
            const auto some = pieces.subspan(first, std::min(most_pieces_in_a_fragment, pieces.size() - first));
            fragments.push_back({&face, some, some});
        }
    }
    return fragments;
}

/// A fragment while its sheet is being found.
struct Member {
    const Fragment* fragment;
    SheetKey key;
    const Fragment* leader;  // the first of its sheet
    Box bounds{};
    std::size_t corners = 0;
};

/// Sorts along the axis, and returns the places where a wide gap opens.
std::vector<std::size_t> gaps_along(std::span<Member*> members, std::size_t axis) {
    std::ranges::sort(members, {}, [axis](Member* each) { return std::pair(each->bounds.min[axis], each); });
    std::vector<std::size_t> gaps;
    double reached = members[0]->bounds.max[axis];
    for (std::size_t i = 1; i < members.size(); ++i) {
        if (members[i]->bounds.min[axis] > reached + widest_gap_in_a_sheet)
            gaps.push_back(i);
        reached = std::max(reached, members[i]->bounds.max[axis]);
    }
    return gaps;
}

void divide_by_mapping(std::span<Member*> members, Vec2 period) {
    std::ranges::sort(members);
    for (auto member = members.begin(); member != members.end(); ++member) {
        const auto leader = std::find_if(members.begin(), member, [&](const Member* earlier) {
            return earlier->leader == earlier->fragment &&
                   continues(*earlier->fragment->face, *(*member)->fragment->face, period);
        });
        (*member)->leader = (*leader)->fragment;
    }
}

void divide_by_place(std::span<Member*> members, Vec2 period) {
    if (members.size() == 1)
        return;
    Box bounds;
    std::size_t corners = 0;
    for (const Member* member : members) {
        extend(bounds, member->bounds);
        corners += member->corners;
    }
    const Vec3 size = bounds.max - bounds.min;
    std::vector<std::size_t> cuts;
    for (std::size_t axis = 0; axis < 3 && cuts.empty(); ++axis)
        if (size[axis] > widest_gap_in_a_sheet)
            cuts = gaps_along(members, axis);
    if (cuts.empty() && corners > most_corners_in_a_sheet) {
        gaps_along(members, geometry::major_axis(size));
        cuts = {members.size() / 2};
    }
    if (cuts.empty()) {
        divide_by_mapping(members, period);
        return;
    }
    cuts.push_back(members.size());
    std::size_t start = 0;
    for (const std::size_t cut : cuts) {
        divide_by_place(members.subspan(start, cut - start), period);
        start = cut;
    }
}

/// Fills `order` with the members, so that those with equal keys are together, and returns those runs.
std::vector<std::span<Member*>> group_by_key(std::span<Member> members, std::vector<Member*>& order) {
    std::vector<Index> slots(std::bit_ceil(2 * members.size() + 2), none), group(members.size());
    std::vector<Index> ends(members.size());  // by the first member of a group
    for (Index i = 0; i < members.size(); ++i) {
        std::size_t slot = hash_of(members[i].key) & (slots.size() - 1);
        while (slots[slot] != none && members[slots[slot]].key != members[i].key)
            slot = (slot + 1) & (slots.size() - 1);
        group[i] = slots[slot] = std::min(slots[slot], i);
        ++ends[group[i]];
    }
    order.resize(members.size());
    std::vector<std::span<Member*>> groups;
    for (Index i = 0, start = 0; i < members.size(); ++i) {
        if (group[i] == i) {
            groups.push_back(std::span(order).subspan(start, ends[i]));
            start += std::exchange(ends[i], start);
        }
        order[ends[group[i]]++] = &members[i];
    }
    return groups;
}

}  // namespace

Sheets gather_sheets(std::span<const Face> faces, std::span<const Remains> whole_faces, const Scene& scene,
                     std::span<const Vec2> periods, unsigned jobs) {
    LEVELC_ASSERT(whole_faces.size() <= faces.size());
    const std::vector<Index> smoothing = smoothing_classes(scene);
    const std::vector<Fragment> fragments = fragments_of(faces, whole_faces);
    std::vector<Member> members(fragments.size());
    parallel_for(members.size(), jobs, 2048, [&](std::size_t i) {
        members[i] = {&fragments[i], key_of(*fragments[i].face, scene, smoothing), &fragments[i]};
    });

    std::vector<Member*> order;
    const std::vector<std::span<Member*>> groups = group_by_key(members, order);
    parallel_for(groups.size(), jobs, 512, [&](std::size_t i) {
        if (groups[i].size() == 1)
            return;
        for (Member* member : groups[i]) {
            for (const geometry::Winding& piece : member->fragment->pieces) {
                extend(member->bounds, geometry::bounds_of(piece));
                member->corners += piece.size();
            }
        }
        divide_by_place(groups[i], periods[groups[i][0]->key.material]);
    });

    std::vector<std::size_t> ends(members.size());  // by the leader of a sheet
    const auto end_of = [&](const Member& member) -> std::size_t& { return ends[member.leader - fragments.data()]; };
    for (const Member& member : members)
        ++end_of(member);
    Sheets sheets{.fragments = std::vector<Fragment>(members.size())};
    std::size_t start = 0;
    for (const Member& member : members) {
        if (member.leader == member.fragment) {
            sheets.all.push_back(std::span(sheets.fragments).subspan(start, end_of(member)));
            start += std::exchange(end_of(member), start);
        }
        sheets.fragments[end_of(member)++] = *member.fragment;
    }
    return sheets;
}

}  // namespace levelc::passes
