// Who fires whom. In Unreal an Event fires every actor with that Tag; in Quake `target` names a `targetname`.
#pragma once

#include "formats/unreal/actor.hpp"

#include <map>
#include <span>

namespace levelc::unreal {

/// Trigger, or going by its name a subclass, that fires when it is touched.
bool is_touch_trigger(const Actor& actor);

bool is_teleporter(const Actor& actor);

/// Every actor has a Tag, but in Quake a name makes a light switchable and a door wait. So a Tag becomes a name only
/// if something aims at it, and each function here gives nothing where there is no actor at the other end.
class Links {
public:
    explicit Links(std::span<const Actor> actors);

    std::string name_of(const Actor& actor) const;
    std::string target_of(std::string_view event) const;
    /// The name of the teleporter that has this Tag, as the place where others lead.
    std::string destination(std::string_view tag) const;

private:
    std::map<std::string, std::string> fired_, destinations_;  // by lower-case Tag
};

}  // namespace levelc::unreal
