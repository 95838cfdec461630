// A game's folder in memory, from which a compiled level is converted through the library's door.
#pragma once

#include "tests/plugins/bsp/compiler.hpp"
#include "tests/support/messages.hpp"

#include <levelc/convert.hpp>
#include <levelc/entity.hpp>
#include <levelc/png.hpp>

#include <gmock/gmock.h>

namespace levelc::test {

inline constexpr std::array all_formats{Format::quake, Format::bsp2, Format::half_life, Format::quake2, Format::quake3};

inline std::string png_of(std::uint32_t side, std::uint8_t grey) {
    Image image{side, side};
    for (std::uint32_t i = 0; i < side * side; ++i)
        image.rgba.insert(image.rgba.end(), {grey, grey, grey, 255});
    return png::encode(image);
}

class CompiledLevel : public testing::Test {
protected:
    CompiledLevel() {
        add_linked_plugins(registry);
        files.add("game/gfx/palette.lmp", "abcxyz" + std::string(762, 0));
        files.add("game/textures/set/stone.png", png_of(64, 200));
        files.add("game/textures/set/pond.png", png_of(64, 100));
    }

    void attempt(const std::string& bytes, const Needs& needs = {}) {
        result = prepare({"game/maps/a.bsp", bytes}, needs, {}, files, registry);
    }

    const Scene& open(const std::string& bytes, const Needs& needs = {}) {
        attempt(bytes, needs);
        EXPECT_EQ(result.status, Status::success) << messages();
        return result.scenes.at(0);
    }
    const Scene& as_read(Format format, const Design& design = {}) { return open(Compiler(format, design).bytes()); }
    const Scene& compiled(Format format, const Design& design = {}) {
        return open(Compiler(format, design).bytes(), {.triangles = true, .hulls = true});
    }

    Diagnostic refusal(const std::string& bytes) {
        attempt(bytes);
        EXPECT_EQ(result.status, Status::failure);
        return result.messages.empty() ? Diagnostic{} : result.messages.back().diagnostic;
    }

    /// Of the first hull that holds the point; null if none does.
    const Hull* hull_at(const Vec3& point) const {
        for (const Hull& hull : result.scenes.at(0).hulls)
            if (std::ranges::all_of(hull.planes, [&](const Plane& plane) { return height_above(plane, point) <= 0; }))
                return &hull;
        return nullptr;
    }
    Contents contents_at(const Vec3& point) const {
        return hull_at(point) != nullptr ? hull_at(point)->contents : Contents::empty;
    }

    std::string messages() const { return message_lines(result); }

    MemoryFileSystem files;
    Registry registry;
    Result result;
};

}  // namespace levelc::test
