// An entity's keys, read by the `game.movers` rules of its class.
#pragma once

#include "framework/game/mover_rules.hpp"

#include <levelc/entity.hpp>

namespace levelc::game {

/// Within what a level can span, so that no sum of keys overflows.
Vec3 bounded(Vec3 v);

class MoverKeys {
public:
    MoverKeys(const Entity& read, const MoverClass& rules) : entity(read), kind(rules) {}

    std::string_view text(std::string_view key) const;
    Vec3 vector(std::string_view key) const;

    /// As in Quake, 0 stands for the default. `fallback` is for a class that has none.
    double number(std::string_view key, double fallback = 0) const;

    bool has(std::string_view flag) const;

    /// Of travel. A yaw of -1 is up and one of -2 is down, whichever key gives it.
    Vec3 direction() const;

    const Entity& entity;
    const MoverClass& kind;
};

/// Goes through the rules once for each class. They must outlive it, and it the keys that it gives.
class MoverClasses {
public:
    MoverClasses(std::span<const MoverRule> rules, std::string_view family) : rules_(rules), family_(family) {}

    MoverKeys keys_of(const Entity& entity);

private:
    std::span<const MoverRule> rules_;
    std::string_view family_;
    ByName<MoverClass> known_;
};

}  // namespace levelc::game
