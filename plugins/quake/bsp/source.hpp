// What every step of the reader works from.
#pragma once

#include "formats/bsp/bsp.hpp"
#include "formats/bsp/limits.hpp"

#include <levelc/context.hpp>

#include <atomic>

namespace levelc::bsp {

/// Counts what is made of one kind, on any thread. The total does not depend on timing, so neither does the error.
class Allowance {
public:
    Allowance(std::size_t limit, std::string_view what, FileId file) : limit_(limit), what_(what), file_(file) {}

    void spend(std::size_t count) const {
        if (spent_.fetch_add(count, std::memory_order_relaxed) + count > limit_)
            throw Error({file_}, "bsp-limit", concat("the level passes the limit of ", limit_, ' ', what_));
    }

private:
    std::size_t limit_;
    std::string_view what_;
    FileId file_;
    mutable std::atomic<std::size_t> spent_ = 0;
};

/// A model as an entity shows it.
struct Instance {
    const Model* model = nullptr;
    Index entity = 0;
    Vec3 offset{};  // from the model's space to the level's
};

/// The Scene's materials are the level's textures, and then these. The game rules know each by its name.
enum class Tool : std::uint8_t { unseen, clip, origin, trigger, water, slime, lava };
inline constexpr std::array tool_names{"null", "clip", "origin", "trigger", "*waterskip", "*slimeskip", "*lavaskip"};

struct Source {
    const File& file;
    const Level& level;
    std::vector<Instance> instances{};
    Allowance elements{limits::elements, "corners of polygons and sides of brushes", file.id};
    Allowance samples{limits::light_samples, "samples of light", file.id};
    Allowance steps{limits::steps, "steps of geometry", file.id};
};

inline Index material_of(Tool tool, const Level& level) {
    return static_cast<Index>(level.textures.size()) + static_cast<Index>(tool);
}

/// A stored value of this leaves a texture as it is.
inline constexpr float neutral_light = 128;

}  // namespace levelc::bsp
