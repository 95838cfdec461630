#include "plugins/models/gltf/tracks.hpp"

namespace levelc::gltf {
namespace {

constexpr double pause_until_fired = 1;  // seconds, in place of a wait that only the game can end

void go_to(std::vector<Pose>& track, const MoverStop& stop, double seconds) {
    track.push_back({track.back().time + seconds, stop.offset, stop.angles});
}

void rest_at(std::vector<Pose>& track, const MoverStop& stop) {
    if (stop.wait != 0)
        go_to(track, stop, stop.wait < 0 ? pause_until_fired : stop.wait);
}

void go_on(std::vector<Pose>& track, const std::vector<MoverStop>& stops) {
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
        rest_at(track, stops[i]);
        go_to(track, stops[i + 1], stops[i].seconds);
    }
}

void go_back(std::vector<Pose>& track, const std::vector<MoverStop>& stops) {
    for (std::size_t i = stops.size() - 1; i-- > 0;) {
        go_to(track, stops[i], stops[i].seconds);
        rest_at(track, stops[i]);
    }
}

}  // namespace

std::vector<Pose> track_of(const Mover& mover) {
    const std::vector<MoverStop>& stops = mover.stops;
    std::vector<Pose> track{{0, stops[mover.first_stop].offset, stops[mover.first_stop].angles}};
    if (mover.first_stop > 0) {
        go_back(track, stops);
        go_to(track, stops[0], pause_until_fired);
        go_on(track, stops);
        return track;
    }
    go_on(track, stops);
    if (mover.kind == MoverKind::train) {
        rest_at(track, stops.back());
        if (mover.loop != none)
            go_to(track, stops[mover.loop], stops.back().seconds);
    } else if (mover.kind != MoverKind::rotor && (stops.back().wait >= 0 || mover.toggles)) {
        rest_at(track, stops.back());
        go_back(track, stops);
    }
    return track;
}

}  // namespace levelc::gltf
