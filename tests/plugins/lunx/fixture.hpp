// Compiles a map to a .lunx in memory, and decodes it again.
#pragma once

#include "formats/lunx/display_list.hpp"
#include "framework/passes/mesh/outline.hpp"
#include "plugins/ds/compiler/report.hpp"
#include "plugins/ds/lunx/write.hpp"
#include "tests/framework/cells/levels.hpp"
#include "tests/support/workspace.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/winding.hpp>

#include <gmock/gmock.h>

namespace levelc::test {

inline Image noise(std::uint32_t width, std::uint32_t height) {
    std::mt19937 random(width);
    Image image{width, height};
    for (std::size_t i = 0; i < std::size_t{4} * width * height; ++i)
        image.rgba.push_back(i % 4 == 3 ? 255 : static_cast<std::uint8_t>(random() & 0xC0U));
    return image;
}

inline Image plain(std::uint32_t width, std::uint32_t height, Color color) {
    Image image{width, height};
    for (std::size_t i = 0; i < std::size_t{width} * height; ++i)
        image.rgba.insert(image.rgba.end(), {color.red, color.green, color.blue, color.alpha});
    return image;
}

inline lunx_vec fixed(const Vec3& p) {
    const auto one = [](double value) { return static_cast<std::int32_t>(std::lround(value * LUNX_ONE)); };
    return {{one(p.x), one(p.y), one(p.z)}};
}

class Lunx : public testing::Test {
protected:
    Lunx() {
        context.declare(lunx::ds_keys);
        context.set("lunx.views", "50");
        context.set("lunx.gamma", "1");
        context.images["wall"] = noise(96, 40);
    }

    void compile(const std::string& map_text) {
        prepare(map_text);
        compile_scene();
    }

    void prepare(const std::string& map_text) {
        Needs needs = lunx::ds_needs;
        lunx::adjust_ds_needs(needs, {}, context);
        scene = prepared(map_text, needs, context);
        said_in_preparing = context.codes();
    }

    void compile_scene() {
        context.diagnostics.clear();
        file = lunx::compile_level(scene, context);
        ASSERT_EQ(lunx_open(&level, file.data(), 4 * file.size()), LUNX_OK);
    }

    std::string refusal(const std::string& map_text) {
        return error_of([&] { compile(map_text); }).what();
    }

    const lunx_texture& texture(std::string_view name) const {
        for (const lunx_texture& t : std::span(level.textures, lunx_count(&level, LUNX_TEXTURES)))
            if (level.strings + t.name == name)
                return t;
        throw std::out_of_range(concat("no texture ", name));
    }

    std::uint32_t index_of(std::string_view name) const {
        return static_cast<std::uint32_t>(&texture(name) - level.textures);
    }

    std::string stored_as(std::string_view name) const {
        return lunx::storage_text(lunx::size_in(texture(name).parameters), lunx::format_in(texture(name).parameters));
    }

    Material& material(std::string_view name) { return *std::ranges::find(scene.materials, name, &Material::name); }

    /// Texels are those of the source image. A polygon's `material` is its texture.
    void decode(lunx_range batches, Index cell, std::vector<Polygon>& polygons) const {
        for (const lunx_batch& batch : std::span(level.batches + batches.first, batches.count)) {
            const lunx_texture& image = level.textures[batch.texture];
            const Vec2 texel{image.source_width / (128.0 * (1U << (image.parameters >> 20U & 7U))),
                             image.source_height / (128.0 * (1U << (image.parameters >> 23U & 7U)))};
            const auto primitives = lunx::decode_list({level.lists + batch.list, level.lists[batch.list] + 1});
            for (const lunx::Primitive& primitive : primitives.value()) {
                for (std::size_t i = 0; i < face_count(primitive); ++i) {
                    const lunx::Face face = face_of(primitive.shape, i);
                    Polygon& polygon = polygons.emplace_back(Polygon{.material = batch.texture, .cell = cell});
                    for (const std::uint32_t k : std::span(face.corners).first(face.count))
                        polygon.corners.push_back(corner_of(primitive.vertices[k], texel));
                }
            }
        }
    }

    Corner corner_of(const lunx::Vertex& vertex, Vec2 texel) const {
        Corner corner{.texel = {vertex.texel[0] * texel.x, vertex.texel[1] * texel.y},
                      .color = {.red = static_cast<std::uint8_t>((vertex.color & 31) * 255 / 31)}};
        for (std::size_t a = 0; a < 3; ++a)
            corner.position[a] =
                (level.header->origin.v[a] + vertex.position[a] * std::exp2(level.header->vertex_shift)) / LUNX_ONE;
        return corner;
    }

    std::vector<Polygon> decoded() const {
        std::vector<Polygon> polygons;
        for (Index cell = 0; cell < lunx_count(&level, LUNX_CELLS); ++cell)
            decode(level.cells[cell].batches, cell, polygons);
        for (Index model = 0; model < lunx_count(&level, LUNX_MODELS); ++model)
            decode(level.models[model].batches, none, polygons);
        return polygons;
    }

    static Vec3 area_of(const Polygon& polygon) { return geometry::vector_area(passes::outline_of(polygon)); }

    bool is_piece_of(const Polygon& piece, const Polygon& whole) const {
        const lunx_texture& image = level.textures[piece.material];
        const auto is_shared = [&](const Corner& got) {
            return std::ranges::any_of(whole.corners, [&](const Corner& wanted) {
                return got.position == wanted.position && std::abs(got.color.red - wanted.color.red) <= 5 &&
                       std::abs(std::remainder(got.texel.x - wanted.texel.x, image.source_width)) < 0.1 &&
                       std::abs(std::remainder(got.texel.y - wanted.texel.y, image.source_height)) < 0.1;
            });
        };
        return piece.cell == whole.cell && std::ranges::all_of(piece.corners, is_shared) &&
               dot(area_of(piece), whole.normal) > 0 &&
               scene.materials[whole.material].name == level.strings + image.name;
    }

    /// Every piece belongs to a polygon, and together they cover each exactly once.
    void expect_the_scenes_polygons() const {
        const std::vector<Polygon>& polygons = scene.mesh.polygons;
        std::vector<Vec3> covered(polygons.size());
        for (const Polygon& piece : decoded()) {
            const auto whole = std::ranges::find_if(polygons, [&](const Polygon& p) { return is_piece_of(piece, p); });
            ASSERT_NE(whole, polygons.end()) << to_text(piece.corners[0].position);
            covered[static_cast<std::size_t>(whole - polygons.begin())] += area_of(piece);
        }
        for (std::size_t i = 0; i < polygons.size(); ++i) {
            const double sliver =
                0.25 * geometry::perimeter(passes::outline_of(polygons[i]));  // what rounding can turn over
            const Vec3 wanted = polygons[i].drawn ? area_of(polygons[i]) : Vec3{};
            EXPECT_LE(length(covered[i] - wanted),
                      geometry::is_axial(polygons[i].normal) && length(wanted) > sliver ? 1e-6 : sliver);
        }
    }

    FakeContext context = level_context();
    std::vector<std::string> said_in_preparing;
    Scene scene;
    lunx::Words file;
    lunx_level level{};
};

}  // namespace levelc::test
