// The frames of models that the game draws, and the profile's choice of them.
#include "tests/plugins/models/project.hpp"

#include <levelc/bytes.hpp>

namespace levelc::test {
namespace {

using testing::DoubleNear;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Pointwise;

template <class Number>
std::string numbers(std::initializer_list<Number> values) {
    std::string bytes;
    for (const Number value : values)
        put<Number>(bytes, value);
    return bytes;
}

std::string field(std::string text, std::size_t size) {
    text.resize(size);
    return text;
}

/// In each format, one triangle that rises by 1 from frame to frame.
const std::vector<std::string> frame_names{"stand1", "stand2", "pain101", "pain102", "pain201"};

std::string grid_frame(std::uint8_t z) { return numbers<std::uint8_t>({0, 0, z, 0, 0, 8, z, 0, 8, 0, z, 0}); }

/// Its first two poses are a group.
std::string rising_mdl() {
    std::string bytes = "IDPO" + numbers({6}) + numbers<float>({1, 1, 1, 0, 0, 0, 0, 0, 0, 0}) +
                        numbers({0, 1, 1, 3, 1, 4, 0, 0, 0}) + field("", 36) + numbers({1, 0, 1, 2}) + numbers({1, 2}) +
                        field("", 16);
    for (std::uint8_t i = 0; i < 5; ++i)
        append(bytes, field("", i < 2 ? 8 : 12), field(frame_names[i], 16), grid_frame(i));
    return bytes;
}

std::string rising_md2() {
    std::string bytes = "IDP2" + numbers({8, 1, 1, 52, 0, 3, 1, 1, 0, 5, 68, 68, 72, 84, 0, 0}) +
                        numbers<std::int16_t>({0, 0, 0, 1, 2, 0, 0, 0});
    for (std::uint8_t i = 0; i < 5; ++i)
        append(bytes, numbers<float>({1, 1, 1, 0, 0, 0}), field(frame_names[i], 16), grid_frame(i));
    return bytes;
}

std::string rising_md3() {
    std::string bytes = "IDP3" + numbers({15}) + field("", 64) + numbers({0, 5, 0, 1, 0, 108, 388, 388, 0});
    for (const std::string& name : frame_names)
        append(bytes, field("", 40), field(name, 16));
    append(bytes, "IDP3", field("", 64), numbers({0, 5, 0, 3, 1, 108, 108, 120, 144, 264, 0, 1, 2}), field("", 24));
    for (std::int16_t z = 0; z < 5 * 64; z += 64)
        bytes += numbers<std::int16_t>({0, 0, z, 0, 0, 512, z, 0, 512, 0, z, 0});
    return bytes;
}

class Clips : public Project {
protected:
    Clips() {
        files.add("a.map", R"({ "classname" "worldspawn" } { "classname" "dog" })");
        files.add("a.mdl", rising_mdl());
        files.add("a.md2", rising_md2());
        files.add("a.md3", rising_md3());
    }

    Mesh model_by(std::string_view rule) {
        request.profile.settings = {concat("models.moving={dog: {", rule, "}}")};
        const Scene scene = prepared("a.map", {.triangles = true});
        return scene.models.empty() ? Mesh{} : scene.models[0];
    }

    /// Each clip's name, and the height of the model in its frames.
    static std::vector<std::string> heights_of(const Mesh& model) {
        std::vector<std::string> lines;
        for (const Clip& clip : model.clips) {
            std::string& line = lines.emplace_back(clip.name);
            for (const std::vector<Vec3>& frame : clip.frames)
                append(line, ' ', frame.at(model.polygons[0].corners[0].point).z);
        }
        return lines;
    }

    /// Over a second, a channel takes a triangle's node through `values`. Returns where its corner at +X of the file
    /// is, in the file's axes, frame after frame at four a second.
    std::vector<double> path_under(std::string_view path, std::string_view curve, std::string_view type,
                                   std::initializer_list<float> values, double Vec3::* axis) {
        const std::string buffer = numbers<float>({1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 1}) + numbers(values);
        const std::size_t width = type == "SCALAR" ? 1 : type.back() - '0';
        files.add("a.bin", buffer);
        files.add("a.gltf", concat(R"({"asset": {"version": "2.0"}, "buffers": [{"uri": "a.bin", "byteLength": )",
                                   buffer.size(), R"(}], "bufferViews": [{"buffer": 0, "byteLength": )", buffer.size(),
                                   R"(}], "accessors": [
            {"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": 3},
            {"bufferView": 0, "componentType": 5126, "type": "SCALAR", "count": 2, "byteOffset": 36},
            {"bufferView": 0, "componentType": 5126, "byteOffset": 44, "type": ")",
                                   type, R"(", "count": )", values.size() / width, R"(}], "nodes": [{"mesh": 0}],
            "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "targets": [{"POSITION": 0}]}]}],
            "animations": [{"name": "go", "samplers": [{"input": 1, "output": 2, "interpolation": ")",
                                   curve, R"("}], "channels": [{"sampler": 0, "target": {"node": 0, "path": ")", path,
                                   R"("}}]}]})"));
        request.profile.settings = {"models.moving={dog: {file: a.gltf, clips: go}}", "models.frame_rate=4"};
        std::vector<double> places;
        for (const Mesh& model : prepared("a.map", {.triangles = true}).models)
            for (const std::vector<Vec3>& frame : model.clips.at(0).frames)
                places.push_back(Vec3{frame[0].y, frame[0].z, frame[0].x}.*axis);
        return places;
    }
};

TEST_F(Clips, AreTheFramesThatAreNamedAlikeInEachOfQuakesFormats) {
    for (const char* file : {"a.mdl", "a.md2", "a.md3"})
        EXPECT_THAT(heights_of(model_by(concat("clips: '*', file: ", file))),
                    ElementsAre("stand 0 1", "pain1 2 3", "pain2 4"))
            << file << said();
}

TEST_F(Clips, AreOnlyThoseThatTheProfilePicksInItsOrderAndScale) {
    EXPECT_THAT(model_by("file: a.md2").clips, IsEmpty());
    EXPECT_THAT(heights_of(model_by("file: a.md2, scale: 2, clips: [pain2, stand]")),
                ElementsAre("pain2 8", "stand 0 2"));
    const Mesh model = model_by("file: a.md2, clips: {idle: stand, flinch: [1, 3, 25]}");
    EXPECT_THAT(heights_of(model), ElementsAre("idle 0 1", "flinch 1 2 3"));
    EXPECT_EQ(model.clips.at(0).rate, 10);
    EXPECT_EQ(model.clips.at(1).rate, 25);
}

TEST_F(Clips, OneThatIsMissingIsAWarningThatListsTheOthers) {
    EXPECT_THAT(heights_of(model_by("file: a.md2, clips: [run, stand]")), ElementsAre("stand 0 1"));
    EXPECT_THAT(said(), HasSubstr(R"(warning: the model "a" has no clip "run"; it has "stand" [0, 1], "pain1" [2, 3], )"
                                  R"("pain2" [4, 4] [missing-clip])"));
    model_by("file: a.md2, clips: {die: [3, 5]}");
    EXPECT_THAT(said(), HasSubstr("has no frame 5"));
    model_by("file: a.md2, clips: {die: [3, 2]}");
    EXPECT_EQ(result.status == Status::success, false);
}

TEST_F(Clips, AModelThatNoEntityHasIsStoredOnRequest) {
    set("models.moving={hero: {file: a.md2, always: true}, cat: a.md3}");
    const Scene scene = prepared("a.map", {.triangles = true});
    ASSERT_EQ(scene.models.size(), 1U);
    EXPECT_EQ(scene.models[0].class_name, "hero");
}

TEST_F(Clips, OfAGltfFollowEachKindOfCurve) {
    const auto is = [](const std::vector<double>& places) { return Pointwise(DoubleNear(1e-4), places); };
    EXPECT_THAT(path_under("translation", "LINEAR", "VEC3", {0, 0, 0, 8, 0, 0}, &Vec3::x), is({1, 3, 5, 7, 9}));
    EXPECT_THAT(path_under("scale", "STEP", "VEC3", {1, 1, 1, 3, 1, 1}, &Vec3::x), is({1, 1, 1, 1, 3}));
    EXPECT_THAT(path_under("weights", "LINEAR", "SCALAR", {0, 4}, &Vec3::x), is({1, 2, 3, 4, 5}));
    // Half a turn about Z, evenly.
    EXPECT_THAT(path_under("rotation", "LINEAR", "VEC4", {0, 0, 0, 1, 0, 0, 1, 0}, &Vec3::y),
                is({0, std::sqrt(0.5), 1, std::sqrt(0.5), 0}));
    // 64 t (1 - t)^2, which ends as it began, so that it has no last frame.
    EXPECT_THAT(path_under("translation", "CUBICSPLINE", "VEC3",
                           {0, 0, 0, 0, 0, 0, 0, 64, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0}, &Vec3::y),
                is({0, 9, 8, 3}));
}

TEST_F(Clips, TooFewValuesForTheTimesAreRefused) {
    EXPECT_THAT(path_under("translation", "CUBICSPLINE", "VEC3", {0, 0, 0, 8, 0, 0}, &Vec3::x), IsEmpty());
    EXPECT_THAT(said(), HasSubstr("/accessors/2 does not have a value for each of its times"));
}

}  // namespace
}  // namespace levelc::test
