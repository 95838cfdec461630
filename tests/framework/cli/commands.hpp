// A scratch folder with a small level, for tests of the built commands.
#pragma once

#include "tests/support/workspace.hpp"

#include <gmock/gmock.h>

namespace levelc::test {

inline constexpr std::string_view cube_map = R"({
"classname" "worldspawn"
{
( 0 0 0 ) ( 0 1 0 ) ( 0 0 1 ) wall [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 0 0 1 ) ( 1 0 0 ) wall [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 0 0 0 ) ( 1 0 0 ) ( 0 1 0 ) wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
( 64 64 64 ) ( 64 65 64 ) ( 65 64 64 ) wall [ 1 0 0 0 ] [ 0 -1 0 0 ] 0 1 1
( 64 64 64 ) ( 65 64 64 ) ( 64 64 65 ) wall [ 1 0 0 0 ] [ 0 0 -1 0 ] 0 1 1
( 64 64 64 ) ( 64 64 65 ) ( 64 65 64 ) wall [ 0 1 0 0 ] [ 0 0 -1 0 ] 0 1 1
}
}
)";

/// The header, one texture, eight vertices, twelve faces and one entity.
inline constexpr std::size_t cube_lun_size = 40 + 64 + 8 * 12 + 12 * 20 + 20;

class Commands : public testing::Test, protected Workspace {
protected:
    Commands() { write("cube.map", cube_map); }

    static std::string module_folder(const std::string& variant) {
        return LEVELC_BINARY_DIR "/test-modules/" + variant;
    }

    /// Hidden ones too, on one line.
    std::string files() const { return run("echo $(LC_ALL=C ls -A)").out; }
};

}  // namespace levelc::test
