// The largest .rmf, .jmf or .vmf that is read. Together these keep a reader well inside 1 GiB.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/text.hpp>

namespace levelc::hammer {

struct Limit {
    std::size_t most = 0;
    std::string_view what{};
};

namespace limits {

inline constexpr Limit objects{100'000, "entities, groups, visgroups and path nodes"};
inline constexpr Limit keys{1'000'000, "keys and places in visgroups"};
inline constexpr Limit text{32U << 20U, "bytes in names, keys and values"};
inline constexpr Limit solids{100'000, "solids"};
inline constexpr Limit faces{500'000, "faces and control points"};
inline constexpr Limit corners{2'000'000, "corners of faces"};
inline constexpr Limit triangles{500'000, "triangles in displacements"};
inline constexpr Limit faces_on_a_solid{1024, "faces on one solid"};
inline constexpr Limit corners_on_a_face{256, "corners on one face"};
inline constexpr Limit depth{128, "levels of nesting"};

}  // namespace limits

inline void check(std::size_t count, const Limit& limit, SourcePos origin) {
    if (count > limit.most)
        throw Error(origin, "hammer-limit", concat("more than ", limit.most, ' ', limit.what, ", which is the limit"));
}

/// A running total. Add to it before taking the memory.
class Counter {
public:
    explicit Counter(const Limit& limit) : limit_(limit) {}
    void add(std::size_t count, SourcePos origin) { check(total_ += count, limit_, origin); }

private:
    Limit limit_;
    std::size_t total_ = 0;
};

/// The totals of one file.
struct Tally {
    Counter objects{limits::objects}, keys{limits::keys}, text{limits::text}, solids{limits::solids};
    Counter faces{limits::faces}, corners{limits::corners}, triangles{limits::triangles};
};

}  // namespace levelc::hammer
