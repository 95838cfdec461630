// The time and the release rate as the classic game can have them.
#pragma once

#include "plugins/lemmings/levels/losses.hpp"

namespace levelc::lemmings {

/// Rounds a time limit up to whole minutes, and brings the rate within 1 to 99.
inline void fit_time_and_rate(nxlv::Header& header, Losses& losses) {
    if (header.seconds && *header.seconds % 60 != 0) {
        const int minutes = *header.seconds / 60 + 1;
        losses.add(origin_of(header, "TIME_LIMIT"), "time",
                   concat("the classic game counts whole minutes, not ", *header.seconds, " seconds"),
                   concat("rounded up to ", minutes));
        header.seconds = minutes * 60;
    }
    if (header.release_rate < 0 || header.release_rate > 99) {
        const bool slow = header.release_rate < 0;
        header.release_rate = slow ? 1 : 99;
        losses.add(origin_of(header, "MAX_SPAWN_INTERVAL"), "release-rate",
                   concat("lemmings come ", slow ? "slower" : "faster", " than the classic game can release them"),
                   concat("the release rate is ", header.release_rate));
    }
}

}  // namespace levelc::lemmings
