#include "formats/map/read.hpp"

#include "formats/map/identify.hpp"
#include "formats/map/limits.hpp"
#include "tests/support/fake_context.hpp"
#include "tests/support/text.hpp"

#include <gmock/gmock.h>
#include <levelc/text.hpp>

#include <random>

namespace levelc::map {
namespace {

using namespace std::string_literals;
using test::repeated;
using testing::HasSubstr;

const std::string floor_points = "( 0 0 0 ) ( 0 1 0 ) ( 1 0 0 ) ";  // faces +Z

/// Padded, since the scanner takes its short cuts only well before the end.
std::string with_faces(const std::string& faces) { return "{\n{\n" + faces + "\n}\n}\n" + std::string(200, ' '); }
BrushFace only_face(const std::string& face) { return read(with_faces(face), 1).brushes.at(0).faces.at(0); }
std::string value_of(const std::string& quoted) {
    return read("{\n\"key\" " + quoted + "\n}\n", 1).entities.at(0).properties.at(0).value;
}
Error refusal(const std::string& text, unsigned jobs = 1) {
    return test::error_of([&] { read(text, 1, jobs); });
}

void expect_texel(const BrushFace& face, const Vec3& point, Vec2 expected) {
    const auto texel = [&](const TextureAxis& axis) {
        return dot(point, axis.direction) / (axis.scale == 0 ? 1 : axis.scale) + axis.offset;
    };
    EXPECT_NEAR(texel(face.projection.u), expected.x, 1e-9);
    EXPECT_NEAR(texel(face.projection.v), expected.y, 1e-9);
}

TEST(MapNumbers, TakeEveryFormThatEditorsWrite) {
    const BrushFace face = only_face("(+1 .5 -0)(1E2 2.5e-017 007)(3. 1e-999 12345678901234) a 0 0 0 1 1");
    EXPECT_EQ(face.points[0], (Vec3{1, 0.5, 0}));
    EXPECT_EQ(face.points[1], (Vec3{100, 2.5e-17, 7}));
    EXPECT_EQ(face.points[2], (Vec3{3, 0, 12345678901234}));
}

TEST(MapNumbers, InTextureAxesMayBeWholeDecimalOrVeryLong) {
    const Projection projection =
        only_face(floor_points + "a [ 1 -2.5e-16 0.25 -16 ] [ 0 1.0000000000000000000000e-3 +1 7.5 ] 90 2 .5")
            .projection;
    EXPECT_EQ(projection, (Projection{{{1, -2.5e-16, 0.25}, -16, 2}, {{0, 1e-3, 1}, 7.5, 0.5}, 90}));
}

TEST(MapNumbers, MayBeWholeNumbersOfAnyLength) {
    for (const double whole : {9., 92., 925., 9258., 92581., 925814., 9258147., 92581470., 925814703., 9258147036.,
                               92581470369., 925814703692.})
        EXPECT_EQ(
            only_face(concat("( ", whole, ' ', -whole, " 0", whole, " ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1")).points[0],
            (Vec3{whole, -whole, whole}));
}

TEST(MapNumbers, AreRoundedAsTheCLibraryRoundsThem) {
    std::mt19937_64 random(1);
    for (int i = 0; i < 3000; ++i) {
        const std::string fraction = concat(random()).substr(0, 1 + random() % 19);
        const std::string number = concat(i % 2 == 0 ? "-" : "", random() >> (32 + random() % 32), '.', fraction,
                                          i % 5 == 0 ? concat("e-", random() % 30) : "");
        ASSERT_EQ(only_face("( " + number + " 0 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1").points[0].x,
                  std::strtod(number.c_str(), nullptr))
            << number;
    }
}

TEST(MapNumbers, AreRefusedWithTheirPositionWhenMalformed) {
    for (const std::string bad :
         {"0,5", "nan", "-inf", "1e999", "-1.#IND", "0x10", "1.2.3", "--1", "-", "12abc", "1e"}) {
        const Error error = refusal(with_faces("( 0 " + bad + " 0 ) ( 0 1 0 ) ( 1 0 0 ) a 0 0 0 1 1"));
        EXPECT_EQ(error.origin, (SourcePos{1, 3, 5})) << bad;
        EXPECT_THAT(error.what(), HasSubstr('"' + bad + '"'));
    }
    EXPECT_THAT(refusal(with_faces(floor_points + "a 0 0 0 0,5 1")).what(), HasSubstr("decimal point"));
}

TEST(MapNumbers, ThatAreNotFiniteCostAFaceOnlyItsAxes) {
    for (const std::string mapping :
         {"[ nan 0 0 0 ] [ 0 1 0 0 ] 0 1 1", "[ 1 0 0 -1.#IND ] [ 0 1 0 0 ] 0 1 1", "0 0 inf 1 1"})
        EXPECT_EQ(only_face(concat(floor_points, "a ", mapping)).projection, Projection{}) << mapping;
}

TEST(MapValues, DecodeOnlyTheEscapedQuote) {
    EXPECT_EQ(value_of(R"("say \"hi\" now")"), R"(say "hi" now)");
    EXPECT_EQ(value_of(R"("\"hi\"")"), R"("hi")");
    EXPECT_EQ(value_of(R"("\new\tiles.wad")"), R"(\new\tiles.wad)");
    EXPECT_EQ(value_of(R"("c:\dir\")"), R"(c:\dir\)");
    EXPECT_EQ(value_of(R"("pair\\" // comment)"), R"(pair\\)");
    EXPECT_EQ(value_of("\"// ; { } /* \xD4\xFF\""), "// ; { } /* \xD4\xFF");
    EXPECT_EQ(value_of("\"\""), "");
}

TEST(MapValues, KeepTheirLineBreaksWhichStillCountAsLines) {
    const Document document = read("{\n\"a\" \"1\n2\n\"\n  \"b\" \"3\"\n}", 7);
    EXPECT_EQ(document.entities[0].properties[0].value, "1\n2\n");
    EXPECT_EQ(document.entities[0].properties[1].origin, (SourcePos{7, 5, 3}));
}

TEST(MapTextureNames, RunToTheNextBlankOrAreQuoted) {
    for (const std::string name :
         {"{grate", "*water", "+0lamp", "-0moss", "!pond", "404", "a(2)", "(x", "[x]", "}", "a;b", "a//b"})
        EXPECT_EQ(read(with_faces(floor_points + name + " 0 0 0 1 1"), 1).materials.at(0).name, name);
    EXPECT_EQ(read(with_faces(floor_points + R"("a \"b\" c\\d\e" 0 0 0 1 1)"), 1).materials.at(0).name,
              R"(a "b" c\d\e)");
}

TEST(MapTextureNames, GiveOneMaterialForEachSpelling) {
    std::string faces;
    for (const std::string name : {"wall", "WALL", "\"wall\"", "floor"})
        faces += floor_points + name + " 0 0 0 1 1\n";
    const Document document = read(with_faces(faces), 1);
    ASSERT_EQ(document.materials.size(), 3U);
    EXPECT_EQ(document.brushes[0].faces[2].material, 0U);
    EXPECT_EQ(document.materials[2].origin.line, 6U);
}

TEST(MapFaces, TakeTheirDialectOneByOne) {
    const std::string faces = floor_points + "a [ 2 0 0 1 ] [ 0 3 0 4 ] 45 0.5 -1 -2147483648 16 2.5\n" + floor_points +
                              "a 0 0 0 1 1\n" + floor_points + "a 0 0 0 1 1 -1\n" + floor_points +
                              "a\n0 0 0\n1 1 4294967295 1 300 255 200 120";
    const Document document = read(with_faces(faces), 1);
    const std::vector<BrushFace>& parsed = document.brushes.at(0).faces;
    ASSERT_EQ(parsed.size(), 4U);
    EXPECT_EQ(parsed[0].projection, (Projection{{{2, 0, 0}, 1, 0.5}, {{0, 3, 0}, 4, -1}, 45}));
    EXPECT_EQ(parsed[0].flags, (FaceFlags{0x80000000, 16, 2.5}));
    EXPECT_EQ(parsed[1].flags, std::nullopt);
    EXPECT_EQ(parsed[2].flags, std::nullopt);
    EXPECT_EQ(parsed[3].flags, (FaceFlags{0xFFFFFFFF, 1, 300}));
    EXPECT_TRUE(document.has_face_colors);
}

TEST(MapFaces, StandardTurnsThenScalesThenShifts) {
    // a = x = 10 and b = -y = -20; u = (a cos - b sin) / 2 + 3 and v = (a sin + b cos) / -1 + 4.
    const double cosine = std::sqrt(3) / 2;
    expect_texel(only_face(floor_points + "a 3 4 30 2 -1"), {10, 20, 0},
                 {(10 * cosine + 10) / 2 + 3, 20 * cosine - 5 + 4});
    expect_texel(only_face(floor_points + "a 0 0 -90 0 0"), {10, 20, 0}, {-20, -10});
}

TEST(MapFaces, StandardBreaksATieInTheOrderZThenXThenY) {
    expect_texel(only_face("( 1 0 0 ) ( 0 0 1 ) ( 0 1 0 ) a 0 0 0 1 1"), {3, 5, 7}, {3, -5});
    expect_texel(only_face("( 1 0 0 ) ( 1 0 1 ) ( 0 1 0 ) a 0 0 0 1 1"), {3, 5, 7}, {5, -7});
}

TEST(MapFaces, QuarkPointsAre128TexelsApart) {
    const std::string face = "( 10 0 0 ) ( 10 64 0 ) ( 42 16 0 ) a 9 9 9 9 9";
    expect_texel(only_face(face + " //TX1"), {42, 16, 0}, {128, 0});
    expect_texel(only_face(face + " //TX1"), {10, 64, 0}, {0, -128});
    expect_texel(only_face(face + " 0 0 0\t//TX2"), {10, 64, 0}, {128, 0});
    EXPECT_EQ(only_face(face + "\n//TX1").projection, only_face(face).projection);
}

TEST(MapFaces, BrushPrimitivesCountRepeats) {
    const auto primitive = [](const std::string& points) {
        return only_face("brushDef {" + points + "((0.5 0.25 1)(0 2 3)) a 0 0 0 }");
    };
    EXPECT_TRUE(primitive(floor_points).projection.in_repeats);
    expect_texel(primitive(floor_points), {4, 8, 0}, {0.5 * 8 + 0.25 * 4 + 1, 2 * 4 + 3});              // S = y, T = x
    expect_texel(primitive("(0 0 0)(0 0 1)(0 1 0)"), {0, 8, 4}, {0.5 * 8 - 0.25 * 4 + 1, -2 * 4 + 3});  // S = y, T = -z
}

TEST(MapText, MayHaveAnyLineEndsCommentsAndEncoding) {
    const std::string lf =
        "// one\n; two\n/* three\n*/{\n\"a\" \"b\"\n{\n" + floor_points + "t 0 0 0 1 1// c\n}\n\"c\" \"d\"}";
    std::string crlf, cr = lf, utf16 = "\xFF\xFE";
    std::ranges::replace(cr, '\n', '\r');
    for (const char c : lf) {
        crlf += c == '\n' ? "\r\n"s : std::string{c};
        utf16 += {c, '\0'};
    }
    for (const std::string& text : {lf, crlf, cr, utf16, "\xEF\xBB\xBF" + lf, lf + "\x1A\0"s}) {
        const Document document = read(text, 1);
        EXPECT_EQ(document.brushes.at(0).faces.at(0).origin, (SourcePos{1, 7, 1}));
        EXPECT_EQ(document.entities.at(0).properties.at(1).value, "d");
    }
}

TEST(MapErrors, PointAtTheCause) {
    const struct {
        std::string text;
        std::uint32_t line;
        std::string message;
    } cases[] = {
        {"{\n\"a\" \"b\"\n", 2, "cut short"},
        {"{\n\"a\" \"b\n}\n", 2, "closing quote"},
        {"{\n\"a\" \"b\n\"c\" \"d\"\n\"e\" \"f\"\n}\n", 2, "closing quote"},
        {"{\n\"a\"\n}\n", 2, "no value"},
        {"{\n\"a\"\n\"c\" \"d\"\n\"e\" \"f\"\n}\n", 2, "no value"},
        {"{\n\"a\" \"b\"\n{\n\"c\" \"d\"\n}\n", 3, "lacks its closing"},
        {"{\n}\n}\n", 3, "to begin an entity"},
        {"{\n/* open\n}\n", 2, "*/"},
        {with_faces(floor_points + "[ 1 0 0 0 ] [ 0 1 0 0 ] 0 1 1"), 3, "texture name"},
        {with_faces(floor_points + "a 0 0 0 1\n" + floor_points + "a 0 0 0 1 1"), 3, "texture scale"},
        {with_faces("patchDef2 { a ( 4 3 0 0 0 )"), 3, "odd"},
        {with_faces("terrainDef {"), 3, "terrainDef"},
    };
    for (const auto& [text, line, message] : cases) {
        EXPECT_EQ(refusal(text).origin.line, line) << text;
        EXPECT_THAT(refusal(text).what(), HasSubstr(message)) << text;
    }
}

TEST(MapErrors, SayWhatAnotherKindOfFileIs) {
    const std::pair<std::string, std::string> cases[] = {
        {"", "empty"},
        {"// only\n", "empty"},
        {"Version 2\n{\n}", "Doom 3"},
        {with_faces("brushDef3 {"), "Doom 3"},
        {"PACK\x0C\0\0\0"s, ".pak"},
        {"\xCD\xCC\x0C\x40RMF", ".rmf"},
        {"versioninfo\r\n{\r\n}", ".vmf"},
        {"\x89PNG\r\n\x1A\n\0\0"s, "binary"},
    };
    for (const auto& [text, what] : cases)
        EXPECT_THAT(refusal(text).what(), HasSubstr(what));
}

TEST(MapLimits, AreNamedInTheRefusal) {
    const std::string face = floor_points + "a 0 0 0 1 1\n";
    EXPECT_EQ(read(with_faces(repeated(face, 4096)), 1).brushes[0].faces.size(), 4096U);
    EXPECT_THAT(refusal(with_faces(repeated(face, 4097))).what(), HasSubstr("4096 faces on one brush"));
    EXPECT_THAT(refusal(repeated("{}", limits::entities + 1)).what(), HasSubstr("250000 entities"));
    EXPECT_THAT(refusal(with_faces("patchDef2 { a ( 999999999 3 0 0 0 )")).what(), HasSubstr("255 control points"));
    EXPECT_EQ(refusal(repeated("{", 100'000)).code, "map-syntax");
}

TEST(MapFamily, GoesByTheFirstFaceAndNotByTheHeader) {
    EXPECT_EQ(family_of("// Format: Valve\n" + with_faces(floor_points + "a 0 0 0 1 1")), Family::standard);
    EXPECT_EQ(family_of("// Format: Standard\n" + with_faces(floor_points + "{a [ 1 0 0 0 ]")), Family::valve);
    EXPECT_EQ(family_of("{\n\"classname\" \"worldspawn\"\n}"), Family::valve);
    EXPECT_EQ(family_of("{\"json\": 1}"), Family::other);
}

/// About 1 MB, in which every brush has its own entity, line and texture.
std::string large_map(const std::string& middle) {
    std::string text;
    for (int i = 0; i < 2000; ++i) {
        const std::string face = concat(floor_points, 't', i % 700, " [ 1 0 0 ", i % 9, " ] [ 0 1 0 0 ] 0 1 1\n");
        append(text, "{\n\"n\" \"", i, "\"\n{\n", repeated(face, 4), "}\n{\n", repeated(face, 4),
               "}\n\"after\" \"1\"\n", i == 1000 ? middle : "", "}\n");
    }
    return text;
}

std::string outline(const Document& document) {
    std::string text;
    for (const Entity& entity : document.entities)
        for (const Property& property : entity.properties)
            append(text, entity.origin.line, property.key, property.value, property.origin.line, '\n');
    for (const Material& material : document.materials)
        append(text, material.name, ' ', material.origin.line, '\n');
    for (const Brush& brush : document.brushes)
        for (const BrushFace& face : brush.faces)
            append(text, brush.entity, ' ', brush.origin.line, ' ', face.material, ' ', face.origin.line, ' ',
                   face.projection.u.offset, '\n');
    return text;
}

TEST(MapThreads, ChangeNothingEvenWhenAValueLooksLikeBrushes) {
    const std::string decoy = "\"decoy\" \"" + repeated("\n{\n" + floor_points + "a 0 0 0 1 1\n}", 3000) + "\"\n";
    for (const std::string& text : {large_map(""), large_map(decoy)})
        for (const unsigned jobs : {2U, 5U})
            EXPECT_TRUE(outline(read(text, 1, jobs)) == outline(read(text, 1, 1)));
}

TEST(MapThreads, ReportTheSameError) {
    const std::string text = large_map("") + "oops";
    EXPECT_EQ(refusal(text, 4).origin, (SourcePos{1, 2000 * 16 + 1, 1}));
}

}  // namespace
}  // namespace levelc::map
