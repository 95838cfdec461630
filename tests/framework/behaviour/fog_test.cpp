#include "framework/game/fog.hpp"

#include <gmock/gmock.h>

namespace levelc::game {
namespace {

Fog fog_from(std::vector<Property> keys, std::size_t warnings = 0) {
    DiagnosticLog log;
    const Fog fog = fog_of({.properties = std::move(keys)}, log);
    EXPECT_EQ(log.entries.size(), warnings);
    return fog;
}

TEST(Fog, ADensityThickensWithTheSquareOfTheDistance) {
    for (const char* const text : {"0.05 0.2 0.4 1", "0.05 51 102 255", "0.05 0.2 0.4 1 3", "0.05 51 102 255 3"}) {
        const Fog fog = fog_from({{"_fog", text}});
        EXPECT_NEAR(thickness_at(fog, 2560), 1 - std::exp(-4.0), 1e-9) << text;
        EXPECT_EQ(fog.color, (Vec3{0.2, 0.4, 1})) << text;
    }
}

TEST(Fog, BetweenAStartAndAnEndItThickensEvenly) {
    const Fog fog = fog_from({{"fog", "240 1240 51 102 255"}});

    EXPECT_EQ(thickness_at(fog, 200), 0);
    EXPECT_NEAR(thickness_at(fog, 490), 0.25, 1e-9);
    EXPECT_EQ(thickness_at(fog, 2000), 1);
    EXPECT_NEAR(reach_of(fog), 1240, 1e-9);
    EXPECT_EQ(fog.color, (Vec3{0.2, 0.4, 1}));
    EXPECT_NEAR(thickness_at(fog_from({{"fog", "0 1000 1 1 1"}}), 500), 0.5, 1e-9);
}

TEST(Fog, DarkPlacesHasAnOpacityAndAStart) {
    EXPECT_NEAR(thickness_at(fog_from({{"fog", "0.25 1 1 1 0.5 100 16384 1000 128"}}), 1100), (1 - std::exp(-1.0)) / 2,
                1e-9);
}

TEST(Fog, MayBeSpreadOverSeveralKeys) {
    const Fog fog = fog_from({{"fog_density", "0.064"}, {"fog_colour", "1 0 0"}});

    EXPECT_NEAR(thickness_at(fog, 1000), 1 - std::exp(-1.0), 1e-9);
    EXPECT_EQ(fog.color, (Vec3{1, 0, 0}));
}

TEST(Fog, WhatFitsNoFormIsAWarningAndNoFog) {
    for (const char* const text :
         {"thick", "0.1 0.5", "240 54 55 59", "900 300 54 55 59", "0.1 -1 0 0", "10 900 300 0 0"})
        EXPECT_EQ(fog_from({{"fog", text}}, 1).rate, 0) << text;
}

}  // namespace
}  // namespace levelc::game
