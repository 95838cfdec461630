// Which of a model's frames a rule of `models.moving` picks.
#pragma once

#include <levelc/options.hpp>
#include <levelc/scene.hpp>

#include <span>

namespace levelc::passes {

struct ClipChoice {
    std::string name{};               // empty keeps the clips' own
    std::string pattern{};            // for the model's clips; empty takes the frames below
    std::size_t first = 0, last = 0;  // counted through all its clips
    double rate = 0;                  // 0 keeps the model's
    SourcePos origin{};
};

/// From a pattern, a list of them, or a map from names to a pattern or to [FIRST, LAST] or [FIRST, LAST, RATE].
std::vector<ClipChoice> parse_clip_choices(const Value& clips);

/// In the order of the choices. One that the model cannot meet is a warning.
std::vector<Clip> pick_clips(const Mesh& model, std::span<const ClipChoice> choices, Diagnostics& diagnostics);

}  // namespace levelc::passes
