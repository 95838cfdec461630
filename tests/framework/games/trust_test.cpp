// Nothing private gets into an output.
#include "tests/framework/games/project.hpp"

namespace levelc::test {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// The memory's files, for a user whose home is /home/u.
class HomeFileSystem final : public FileSystem {
public:
    explicit HomeFileSystem(const FileSystem& files) : files_(files) {}

    FileStamp stamp(const std::string& path) const override { return files_.stamp(path); }
    std::string read(const std::string& path, std::uint64_t offset, std::size_t limit) const override {
        return files_.read(path, offset, limit);
    }
    std::vector<std::string> list(const std::string& folder) const override { return files_.list(folder); }
    std::string real_path(const std::string& path) const override { return files_.real_path(path); }
    std::string home_folder() const override { return "/home/u"; }

private:
    const FileSystem& files_;
};

class Privacy : public GameProject {
protected:
    Privacy() { needs.images = true; }

    /// Whether the map at `map`, whose world has these keys, gets an image for `texture`.
    bool gets(const std::string& map, std::string_view keys, std::string_view texture = "photo") {
        result = prepare({map, level(concat(keys, block(texture)))}, needs, request, HomeFileSystem(files), registry);
        return material(texture).width > 0;
    }

    const std::string photo = png_with_alphas({255, 255, 255});
};

TEST_F(Privacy, TheHomeFolderIsNoProject) {
    files.add("/home/u/scans/photo.png", photo);
    files.add("/home/u/textures/sign.png", photo);
    files.add("/home/u/levelc.yaml", "");
    for (const char* map : {"/home/u/maps/a.map", "/home/u/a.map", "/home/a.map"}) {
        EXPECT_FALSE(gets(map, "\"_tb_textures\" \"/home/u\"\n")) << map;
        EXPECT_THAT(said("outside-project"),
                    ElementsAre(Field(&Diagnostic::message, HasSubstr("--allow /home/u/scans "))));
    }
    EXPECT_TRUE(gets("/home/u/maps/a.map", "", "sign"));
    EXPECT_TRUE(gets("/home/u/a.map", "", "sign"));
}

TEST_F(Privacy, ARefusedImageDoesNotHideOneOfTheProject) {
    files.add("/private/photo.png", photo);
    files.add("/game/textures/photo.png", png_with_alphas({255}));

    EXPECT_TRUE(gets("/game/maps/a.map", "\"_tb_textures\" \"/private\"\n"));
    EXPECT_EQ(material("photo").width, 1U);
}

TEST_F(Privacy, AGamesArchiveMayLieAnywhereButMustBeOne) {
    files.add("/quake/net.wad", sample("images/net3.wad"));
    files.add("/private/photo.wad", photo);
    files.add("/private/photos.zip", sample("images/base.pk3"));

    gets("/game/maps/a.map", "\"wad\" \"/quake/net.wad;/private/photo.wad;/private/photos.zip\"\n");

    EXPECT_THAT(said("outside-archive"),
                ElementsAre(Field(&Diagnostic::message, HasSubstr("in \"/quake/net.wad\" from"))));
    EXPECT_THAT(said("outside-project"),
                ElementsAre(Field(&Diagnostic::message, HasSubstr("\"/private/photo.wad\", \"/private/photos.zip\""))));
}

TEST_F(Privacy, AFoundProfileCannotOpenAFolderAndTheUserCan) {
    files.add("/art/photo.png", photo);
    files.add("/game/levelc.yaml", "textures: {paths: [../art]}");
    EXPECT_FALSE(gets("/game/a.map", ""));

    request.profile.allowed_paths = {"/art"};
    EXPECT_TRUE(gets("/game/a.map", ""));
    EXPECT_THAT(said("outside-project"), IsEmpty());
}

TEST_F(Privacy, NoWriterSeesWhatAnOmittedLayerHolds) {
    const Scene& scene =
        compile("", concat("{\n\"classname\" \"func_group\"\n\"_tb_type\" \"_tb_layer\"\n\"_tb_id\" \"1\"\n",
                           "\"_tb_name\" \"secret\"\n\"_tb_layer_omit_from_export\" \"1\"\n", block("secret"),
                           "}\n{\n\"classname\" \"secret\"\n\"_tb_layer\" \"1\"\n\"secret\" \"secret\"\n}\n"));
    std::string words = messages();
    for (const Material& material : scene.materials)
        words += material.name;
    for (const Entity& entity : scene.entities) {
        words += entity.class_name;
        for (const Property& property : entity.properties)
            append(words, property.key, property.value);
    }
    EXPECT_THAT(words, HasSubstr("player"));
    EXPECT_THAT(words, Not(HasSubstr("secret")));
}

}  // namespace
}  // namespace levelc::test
