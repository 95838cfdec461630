// A game's folder in memory, with a level of boxes that is converted through the library's door.
#pragma once

#include "tests/support/messages.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/convert.hpp>
#include <levelc/entity.hpp>
#include <levelc/png.hpp>

#include <gmock/gmock.h>

namespace levelc::test {

/// `top` goes on the upper face, and `sides` on the others; each is a name, and `tail` follows the mapping.
inline std::string box(const Vec3& min, const Vec3& max, std::string_view sides, std::string_view tail = "",
                       std::string_view top = "") {
    std::string text = "{\n";
    for (std::size_t axis = 0; axis < 3; ++axis) {
        Vec3 a, b;
        a[(axis + 1) % 3] = b[(axis + 2) % 3] = 1;
        append(text, "( ", to_text(min), " ) ( ", to_text(min + a), " ) ( ", to_text(min + b), " ) ", sides,
               " 0 0 0 1 1 ", tail, '\n');
        append(text, "( ", to_text(max), " ) ( ", to_text(max + b), " ) ( ", to_text(max + a), " ) ",
               axis == 2 && !top.empty() ? top : sides, " 0 0 0 1 1 ", tail, '\n');
    }
    return text + "}\n";
}

/// Open from 0 to 256 on X, and to 128 on Y and Z. The wall at the end of X is "far".
inline std::string hall() {
    return box({-16, -16, -16}, {272, 144, 0}, "floor") + box({-16, -16, 128}, {272, 144, 144}, "wall") +
           box({-16, -16, 0}, {0, 144, 128}, "wall") + box({256, -16, 0}, {272, 144, 128}, "far") +
           box({0, -16, 0}, {256, 0, 128}, "wall") + box({0, 128, 0}, {256, 144, 128}, "wall");
}

/// Closes the far half of the hall off.
inline std::string screen(std::string_view texture, std::string_view tail = "") {
    return box({120, 0, 0}, {136, 128, 128}, texture, tail);
}

inline std::string block(std::string_view texture, std::string_view tail = "", std::string_view top = "") {
    return box({64, 32, 32}, {96, 64, 64}, texture, tail, top);
}

/// One row of white pixels.
inline std::string png_with_alphas(std::initializer_list<std::uint8_t> alphas) {
    Image image{.width = static_cast<std::uint32_t>(alphas.size()), .height = 1};
    for (const std::uint8_t alpha : alphas)
        image.rgba.insert(image.rgba.end(), {255, 255, 255, alpha});
    return png::encode(image);
}

inline std::string sample(const std::string& name) { return read_whole_file(source_path("tests/data/" + name)); }

class GameProject : public testing::Test {
protected:
    GameProject() { add_linked_plugins(registry); }

    /// The hall with a player in its near half. `world` is keys and brushes, and `entities` follow the world.
    std::string level(std::string_view world, std::string_view entities = "") const {
        return concat(header, "{\n\"classname\" \"worldspawn\"\n", hall(), world,
                      "}\n{\n\"classname\" \"player\"\n\"origin\" \"16 16 16\"\n}\n", entities);
    }

    const Scene& compile(std::string_view world, std::string_view entities = "") {
        result = prepare({path, level(world, entities)}, needs, request, files, registry);
        EXPECT_EQ(result.status, Status::success) << messages();
        return result.scenes.at(0);
    }

    std::vector<Polygon> polygons_of(std::string_view texture) const {
        std::vector<Polygon> found;
        for (const Polygon& polygon : result.scenes.at(0).mesh.polygons)
            if (result.scenes[0].materials[polygon.material].name == texture)
                found.push_back(polygon);
        return found;
    }
    bool shows(std::string_view texture) const { return !polygons_of(texture).empty(); }
    Look look_of(std::string_view texture) const { return polygons_of(texture).at(0).look; }
    float opacity_of(std::string_view texture) const { return polygons_of(texture).at(0).opacity; }

    const Material& material(std::string_view name) const {
        const std::vector<Material>& all = result.scenes.at(0).materials;
        return all.at(static_cast<std::size_t>(std::ranges::find(all, name, &Material::name) - all.begin()));
    }

    /// Of the first brush after the hall's; `empty` if it has no hull.
    Contents contents_of_seventh() const {
        const std::vector<Hull>& hulls = result.scenes.at(0).hulls;
        const auto hull = std::ranges::find(hulls, Index{6}, &Hull::brush);
        return hull != hulls.end() ? hull->contents : Contents::empty;
    }

    std::vector<Diagnostic> said(std::string_view code) const {
        std::vector<Diagnostic> found;
        for (const Message& message : result.messages)
            if (message.diagnostic.code == code)
                found.push_back(message.diagnostic);
        return found;
    }

    std::string messages() const { return message_lines(result); }

    std::string header, path = "game/maps/a.map";
    Needs needs{.triangles = true, .hulls = true};
    MemoryFileSystem files;
    Registry registry;
    Request request;
    Result result;
};

}  // namespace levelc::test
