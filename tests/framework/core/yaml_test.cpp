#include "framework/core/yaml/yaml.hpp"

#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>

namespace levelc::core {
namespace {

using testing::HasSubstr;

Value yaml(std::string_view text) { return parse_yaml({1, "a.yaml", text}); }

Error yaml_error(std::string_view text) {
    return test::error_of([&] { yaml(text); });
}

std::string place_of(const Error& error) {
    return concat(error.origin.line, ':', error.origin.column, ' ', error.code);
}

TEST(Yaml, KeepsOrderAndThePositionOfEachKey) {
    const Value root = yaml("b: 1\na:\n  - x\n  - {k: ~}\n");

    EXPECT_EQ(flow_yaml(root), "{b: 1, a: [x, {k: null}]}");
    EXPECT_EQ(root.items[1].origin, (SourcePos{1, 2, 1}));
    EXPECT_EQ(root.items[1].items[1].items[0].origin, (SourcePos{1, 4, 6}));
}

TEST(Yaml, ReadsTheSameWhateverTheEncodingOrLineEnds) {
    using namespace std::string_view_literals;
    for (const std::string_view text : {"a: 1\r\nb: 2\r\n"sv, "a: 1\rb: 2"sv,
                                        "\xEF\xBB\xBF"
                                        "a:\t1\nb: 2"sv,
                                        "\xFF\xFE"
                                        "a\0:\0 \0"
                                        "1\0\n\0b\0:\0 \0"
                                        "2\0"sv,
                                        "---\n{a: 1,\n\tb: 2}\n"sv})
        EXPECT_EQ(flow_yaml(yaml(text)), "{a: 1, b: 2}");
}

TEST(Yaml, CopiesAnAlias) { EXPECT_EQ(flow_yaml(yaml("a: &x [1, 2]\nb: *x")), "{a: [1, 2], b: [1, 2]}"); }

TEST(Yaml, RefusesWhatWouldBeSilentlyMisread) {
    EXPECT_EQ(place_of(yaml_error("a: 1\nb: 2\na: 3")), "3:1 yaml-repeated-key");
    EXPECT_EQ(place_of(yaml_error("a: \"x\nb: 2\n")), "1:4 yaml-syntax");
    EXPECT_EQ(place_of(yaml_error("a: 1\n---\nb: 2")), "2:1 yaml-syntax");
    EXPECT_EQ(place_of(yaml_error("a:\n\tb: 2")), "2:1 yaml-syntax");
    EXPECT_EQ(place_of(yaml_error("a: &x {k: 1}\nb: {<<: *x}")), "2:5 yaml-syntax");
    EXPECT_THAT(yaml_error("a:\xC2\xA0x").what(), HasSubstr("no-break space"));
    EXPECT_EQ(yaml_error(",").code, "yaml-syntax");
}

TEST(Yaml, AdvisesQuotesForTextureNames) {
    for (const std::string_view text : {"match: *water", "match: !water", "match: {fence"})
        EXPECT_THAT(yaml_error(text).what(), HasSubstr("put quotes")) << text;
}

TEST(Yaml, RefusesAnAliasInsideItself) { EXPECT_EQ(yaml_error("&a [*a]").code, "yaml-alias"); }

TEST(Yaml, RefusesAliasesThatMultiply) {
    std::string text = "a0: &a0 [x]\n";
    for (int i = 1; i < 40; ++i)
        append(text, 'a', i, ": &a", i, " [*a", i - 1, ", *a", i - 1, "]\n");

    EXPECT_THAT(yaml_error(text).what(), HasSubstr("limit of 200000 values"));
}

TEST(Yaml, NestsToTheLimitAndNoFurther) {
    const auto nested = [](std::size_t depth) { return std::string(depth, '[') + std::string(depth, ']'); };

    EXPECT_EQ(flow_yaml(yaml(nested(64))), nested(64));
    EXPECT_THAT(yaml_error(nested(65)).what(), HasSubstr("limit of 64 levels"));
}

TEST(Yaml, AnyTextSurvivesPrinting) {
    for (const std::string text : {"", "null", "~", "*water", "{fence", "#f00", "<<", "a:\xC2\xA0x", "a: b", "a, b",
                                   " x ", "\"\\\n\t\x01", "-", "caf\xC3\xA9"}) {
        const Value read = yaml("[" + scalar_yaml(text) + "]").items.at(0);
        EXPECT_EQ(read.kind, Value::Kind::scalar) << text;
        EXPECT_EQ(read.text, text);
    }
}

}  // namespace
}  // namespace levelc::core
