// What an actor has from its class. A level stores only what differs from that, and the classes are in the game.
#pragma once

#include "formats/unreal/actor.hpp"

#include <levelc/options.hpp>

#include <map>

namespace levelc::unreal {

class ClassDefaults {
public:
    /// The stock classes of Unreal and Unreal Tournament, and over them the profile's `unreal.defaults`.
    explicit ClassDefaults(const Value& profile);

    /// The actor, with its class's properties before its own.
    Actor completed(const Actor& actor) const;

private:
    std::map<std::string, std::vector<Property>> properties_;  // by lower-case class
};

}  // namespace levelc::unreal
