// The forms and the limits are those of Microsoft's "Maximum Path Length Limitation".
#include "framework/native/windows_paths.hpp"

#include <gtest/gtest.h>

namespace levelc::os {
namespace {

std::wstring padded_to(std::size_t length, std::wstring start) {
    start.resize(length, L'a');
    return start;
}

TEST(WindowsPaths, APathIsExtendedOnceANewFolderCouldNotHaveIt) {
    constexpr std::size_t longest = 260 - 12 - 1;  // MAX_PATH, less a name of 8.3 characters and the NUL
    const std::wstring fits = padded_to(longest, LR"(C:\maps\)"), too_long = fits + L'a';

    EXPECT_EQ(extended_if_long(fits), fits);
    EXPECT_EQ(extended_if_long(too_long), LR"(\\?\)" + too_long);
}

TEST(WindowsPaths, ALongPathOnAShareGoesThroughUnc) {
    const std::wstring rest = padded_to(300, LR"(nas\games\)");

    EXPECT_EQ(extended_if_long(LR"(\\)" + rest), LR"(\\?\UNC\)" + rest);
    EXPECT_EQ(extended_if_long(LR"(\\nas\games\a.map)"), LR"(\\nas\games\a.map)");
}

TEST(WindowsPaths, AnExtendedPathAndADeviceStayAsTheyAre) {
    for (const wchar_t* start : {LR"(\\?\C:\)", LR"(\\?\UNC\nas\games\)", LR"(\\.\pipe\)"})
        EXPECT_EQ(extended_if_long(padded_to(300, start)), padded_to(300, start));
}

TEST(WindowsPaths, WhatIsShownHasNoPrefixAndForwardSlashes) {
    EXPECT_EQ(ordinary_path(R"(\\?\C:\maps\a.map)"), "C:/maps/a.map");
    EXPECT_EQ(ordinary_path(R"(\\?\UNC\nas\games\a.map)"), "//nas/games/a.map");
    EXPECT_EQ(ordinary_path(R"(\\?\unc\nas\games)"), "//nas/games");
    EXPECT_EQ(ordinary_path(R"(\\nas\games\a.map)"), "//nas/games/a.map");
    EXPECT_EQ(ordinary_path(R"(..\maps\*.map)"), "../maps/*.map");
}

TEST(WindowsPaths, AVolumeWithNoDriveLetterKeepsItsPrefix) {
    EXPECT_EQ(ordinary_path(R"(\\?\Volume{1b3b1146}\a.map)"), "//?/Volume{1b3b1146}/a.map");
}

}  // namespace
}  // namespace levelc::os
