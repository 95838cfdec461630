// The profile keys of `game.*` that say whose rules hold, and what entities do by them.
#pragma once

#include "framework/game/lamp_rules.hpp"
#include "framework/game/light_model.hpp"
#include "framework/game/mover_rules.hpp"

#include <levelc/context.hpp>

namespace levelc::game {

struct Rules {
    GameChoice choice{};
    std::vector<std::string> starts{};  // patterns of classes, the best first
    std::vector<LampRule> lamps{};
    Value light{};  // for `light_model_of`
    std::vector<MoverRule> movers{};
};

std::span<const Option> rule_keys();

/// The lamps and the movers are left empty unless `with_behaviour`, since a plain run should not pay for them.
Rules rules_of(Context& context, bool with_behaviour);

}  // namespace levelc::game
