// What a viewer would show of a glTF, by that format's specification.
#include "tests/plugins/models/project.hpp"

#include <levelc/bytes.hpp>

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class GltfLooks : public Project {
protected:
    GltfLooks() {
        files.add("red_blue.png", png_of({255, 0, 0, 255, 0, 0, 255, 255}));
        accessor("VEC3", {0, 0, 0, 64, 0, 0, 64, 0, -64, 0, 0, -64});
    }

    /// Returns its number. Accessor 0 is a square of 64 units that faces up, as a fan.
    int accessor(std::string_view type, std::initializer_list<float> values) {
        const std::size_t width = type == "MAT4" ? 16 : type.back() - '0';
        append(accessors_, count_ > 0 ? "," : "", R"({"bufferView": 0, "componentType": 5126, "byteOffset": )",
               buffer_.size(), R"(, "type": ")", type, R"(", "count": )", values.size() / width, '}');
        for (const float value : values)
            put<float>(buffer_, value);
        return count_++;
    }

    /// Texture 0 repeats, 1 is mirrored across, and 2 is clamped across. Each is red on the left and blue on the right.
    void write(std::string_view material, std::string_view attributes, std::string_view members) {
        files.add("a.bin", buffer_);
        files.add("a.gltf",
                  concat(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": )", buffer_.size(),
                         R"(}], "bufferViews": [{"buffer": 0, "byteLength": )", buffer_.size(), R"(}], "accessors": [)",
                         accessors_, R"(], "images": [{"uri": "red_blue.png"}],
            "samplers": [{"wrapS": 33648}, {"wrapS": 33071}],
            "textures": [{"source": 0}, {"source": 0, "sampler": 0}, {"source": 0, "sampler": 1}], "materials": [{)",
                         material, R"(}], "meshes": [{"primitives": [{"mode": 6, "material": 0,
            "targets": [{"POSITION": 0}], "attributes": {"POSITION": 0)",
                         attributes, "}}]}], ", members, '}'));
    }

    Scene read(std::string_view material, std::string_view attributes = {},
               std::string_view members = R"("nodes": [{"mesh": 0}])") {
        write(material, attributes, members);
        return prepared("a.gltf");
    }

    /// "r" or "b" for each stripe of 8 units across the square, whose u runs from -1 to 3.
    std::string stripes_with(int texture) {
        const Scene scene = read(concat(R"("pbrMetallicRoughness": {"baseColorTexture": {"index": )", texture, "}}"),
                                 concat(R"(, "TEXCOORD_0": )", accessor("VEC2", {-1, 0, 3, 0, 3, 1, -1, 1})));
        std::string stripes(8, '?');
        for (const Polygon& polygon : scene.mesh.polygons) {
            const Image& image = *scene.materials[polygon.material].image;
            const auto [left, right] =
                std::ranges::minmax(polygon.corners, {}, [](const Corner& corner) { return corner.position.x; });
            for (std::size_t i = 0; i < stripes.size(); ++i) {
                const double share =
                    (static_cast<double>(8 * i + 4) - left.position.x) / (right.position.x - left.position.x);
                const auto texel = static_cast<std::size_t>(mix(left.texel.x, right.texel.x, share) + 1024);
                if (share >= 0 && share <= 1)
                    stripes[i] = image.rgba[4 * (texel % image.width)] > 0 ? 'r' : 'b';
            }
        }
        return stripes;
    }

    std::string alphas(float front, float back) {
        return concat(R"(, "COLOR_0": )",
                      accessor("VEC4", {1, 1, 1, front, 1, 1, 1, front, 1, 1, 1, back, 1, 1, 1, back}));
    }

private:
    std::string buffer_, accessors_;
    int count_ = 0;
};

TEST_F(GltfLooks, ImagesRepeatMirrorOrClamp) {
    EXPECT_EQ(stripes_with(0), "rbrbrbrb") << said();
    EXPECT_EQ(stripes_with(1), "brrbbrrb");
    EXPECT_EQ(stripes_with(2), "rrrbbbbb");
}

TEST_F(GltfLooks, ASkinFollowsItsJointsByTheirWeightsAndNotItsNode) {
    const int joints = accessor("VEC4", {0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0}),
              weights = accessor("VEC4", {1, 0, 0, 0, 1, 0, 0, 0, 0.5, 0.5, 0, 0, 0.5, 0.5, 0, 0}),
              bound = accessor("MAT4", {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
                                        1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -4, 0, 1});
    const std::string attributes = concat(R"(, "JOINTS_0": )", joints, R"(, "WEIGHTS_0": )", weights),
                      nodes = R"("nodes": [{"mesh": 0, "skin": 0, "translation": [500, 0, 0]},
        {"name": "Hips", "translation": [0, 10, 0], "children": [2]},
        {"name": "Arm", "translation": [0, 24, 0], "children": [3]}, {"name": "Arm_end"}], )";
    const Scene scene =
        read("", attributes, concat(nodes, R"("skins": [{"joints": [1, 2], "inverseBindMatrices": )", bound, "}]"));
    // The hips lift by 10, and the arm by 10 + 24 - 4.
    EXPECT_EQ(bounds_of(scene.mesh), (Box{{0, 0, 10}, {64, 64, 20}})) << said();
    EXPECT_EQ(scene.entities.size(), 1U);

    read("", attributes, nodes + R"("skins": [{"joints": [1]}])");
    EXPECT_THAT(said(), HasSubstr("names a joint beyond the 1 of its skin"));
}

TEST_F(GltfLooks, MorphTargetsHaveTheirWeightsAndHiddenNodesStayHidden) {
    const Scene scene = read("", "", R"("nodes": [{"mesh": 0, "weights": [0.5]}, {"mesh": 0, "scale": [9, 9, 9]},
        {"children": [1], "extensions": {"KHR_node_visibility": {"visible": false}}}])");
    EXPECT_EQ(bounds_of(scene.mesh), (Box{{0, 0, 0}, {96, 96, 0}})) << said();
}

TEST_F(GltfLooks, VertexAlphaCountsAsTheAlphaModeSays) {
    const Polygon even = read(R"("alphaMode": "BLEND")", alphas(0.2F, 0.2F)).mesh.polygons.at(0);
    EXPECT_EQ(even.look, Look::translucent);
    EXPECT_FLOAT_EQ(even.opacity, 0.2F);
    EXPECT_EQ(even.corners[0].color.alpha, 255) << "it must not count twice";

    EXPECT_EQ(read(R"("alphaMode": "BLEND")", alphas(0, 1)).mesh.polygons.at(0).look, Look::translucent);
    EXPECT_THAT(said(), HasSubstr("alpha that varies"));
    EXPECT_THAT(converted("a.gltf", "b.glb"), testing::Not(HasSubstr("baseColorFactor")));

    EXPECT_EQ(bounds_of(read(R"("alphaMode": "MASK", "alphaCutoff": 0.25)", alphas(0, 1)).mesh),
              (Box{{0, 16, 0}, {64, 64, 0}}));
    EXPECT_EQ(read("", alphas(0, 0)).mesh.polygons.at(0).corners[0].color.alpha, 255);
}

TEST_F(GltfLooks, GlassIsSeenThrough) {
    const Scene scene = read(R"("extensions": {"KHR_materials_transmission": {"transmissionFactor": 1}})");
    EXPECT_EQ(scene.mesh.polygons.at(0).look, Look::translucent);
    EXPECT_FLOAT_EQ(scene.mesh.polygons.at(0).opacity, 0.3F);
}

TEST_F(GltfLooks, WhatOnlyEmitsShowsThatImageUnlit) {
    const Scene scene = read(R"("emissiveFactor": [1, 1, 0.2158605], "emissiveTexture": {"index": 0},
                                "pbrMetallicRoughness": {"baseColorFactor": [0, 0, 0, 1]})");
    EXPECT_THAT(material_of(scene, 0).image->rgba, ElementsAre(255, 0, 0, 255, 0, 0, 128, 255));
    EXPECT_TRUE(material_of(scene, 0).unlit);
    EXPECT_TRUE(material_of(read(R"("extensions": {"KHR_materials_unlit": {}})"), 0).unlit);
    EXPECT_THAT(converted("a.gltf", "b.glb"), HasSubstr("KHR_materials_unlit"));
}

TEST_F(GltfLooks, APropKeepsItsMapsAndItsGlow) {
    write(R"("normalTexture": {"index": 0}, "occlusionTexture": {"index": 0, "texCoord": 1},
             "emissiveFactor": [1, 0, 0], "emissiveTexture": {"index": 0},
             "pbrMetallicRoughness": {"baseColorFactor": [0, 1, 0, 1], "roughnessFactor": 0.25})",
          "", R"("nodes": [{"mesh": 0}], "extensionsUsed": ["KHR_materials_sheen", "KHR_texture_transform"])");
    files.add("a.map", R"({ "classname" "worldspawn" } { "classname" "misc_model" "model" "a.gltf" })");
    const Material material = material_of(prepared("a.map"), 0);
    EXPECT_THAT(material.image->rgba, ElementsAre(255, 255, 0, 255, 0, 255, 0, 255));
    EXPECT_FALSE(material.unlit);
    ASSERT_TRUE(material.maps.normal && material.maps.emission);
    EXPECT_EQ(material.maps.normal->width, 2U);
    EXPECT_EQ(material.maps.roughness, 0.25);
    EXPECT_EQ(material.maps.emission_color, (Vec3{1, 0, 0}));
    EXPECT_THAT(said(), HasSubstr("note: not kept of this model: \"KHR_materials_sheen\"; occlusion maps with"));
}

TEST_F(GltfLooks, LongWholeNumbersInExtrasKeepTheirValues) {
    const Scene scene = read("", "", R"("nodes": [{"mesh": 0}, {"extras": {"a": 2147483648, "text": "1234567890}",
        "b": [1, -4294967296], "c": 18446744073709551615, "d": 0.12345678901}, "name": "thing"}])");
    for (const auto& [key, value] : {std::pair("a", "2147483648"),
                                     {"text", "1234567890}"},
                                     {"b", "1 -4294967296"},
                                     {"c", "18446744073709551615"},
                                     {"d", "0.12345678901"}})
        EXPECT_EQ(text_of(scene.entities.at(1), key), value);
}

}  // namespace
}  // namespace levelc::test
