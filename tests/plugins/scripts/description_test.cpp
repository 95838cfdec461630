// The binding describes all of the SDK, and the definitions for editors describe all of the binding.
#include "plugins/scripts/lua_definitions/annotations.hpp"
#include "plugins/scripts/sdk_types/type.hpp"
#include "tests/plugins/scripts/scripted.hpp"
#include "tests/support/workspace.hpp"

namespace levelc::test {
namespace {

using Names = std::vector<std::string>;
using ScriptDescription = Scripted;

scripts::HeaderTypes sdk_types() {
    std::string text;
    for (const auto& header : std::filesystem::directory_iterator(source_path("framework/include/levelc")))
        text += read_whole_file(header.path());
    return scripts::types_in_headers(text);
}

Names names_in_sdk(const scripts::HeaderType& type, const Names& left_out) {
    Names names;
    for (const scripts::HeaderMember& member : type.members)
        if (std::ranges::find(left_out, member.name) == left_out.end())
            names.push_back(member.name);
    return names;
}

/// Those that the definitions declare after `prefix`, such as "function levelc.".
Names names_defined(std::string_view prefix) {
    const std::string text = read_whole_file(source_path("plugins/scripts/lua/share/definitions/levelc.lua"));
    Names names;
    for (const std::string_view line : split(text, "\n"))
        if (line.starts_with(prefix))
            names.emplace_back(split(line.substr(prefix.size()), "(").front());
    return names;
}

TEST(SdkHeaders, GiveEachFieldWithItsComment) {
    const scripts::HeaderTypes types = scripts::types_in_headers(R"(
/// A room.
struct Room {
    enum class Kind : std::uint8_t { hall, attic };
    std::array<int, 3> a{{1, 2, 3}}, b = f(1, 2);  // sizes
    /// Above.
    std::function<void(int, int)> c{};
    void (*d)(int) = nullptr;
    int area() const { return 1; }
    friend bool operator==(const Room&, const Room&) = default;
};
)");

    EXPECT_EQ(names_in_sdk(types.at("Room"), {}), (Names{"a", "b", "c", "d"}));
    EXPECT_EQ(names_in_sdk(types.at("RoomKind"), {}), (Names{"hall", "attic"}));
    EXPECT_EQ(types.at("Room").comment + types.at("Room").members[1].comment + types.at("Room").members[2].comment,
              "A room.sizesAbove.");
}

TEST_F(ScriptDescription, EveryFieldAndEnumeratorOfTheSdkIsDescribedInItsOrder) {
    const std::map<std::string_view, Names> only_for_modules = {{"Plugin", {"image_sources", "interpreters"}},
                                                                {"Option", {"check"}}};
    const scripts::HeaderTypes sdk = sdk_types();
    ASSERT_GT(scripts::named_types().size(), 60U);

    for (const scripts::Type* type : scripts::named_types()) {
        Names described(type->words.begin(), type->words.end());
        for (const scripts::Field& field : type->fields)
            described.emplace_back(field.name);
        const auto left_out = only_for_modules.find(type->name);

        EXPECT_EQ(described, names_in_sdk(sdk.at(std::string(type->name)),
                                          left_out != only_for_modules.end() ? left_out->second : Names()))
            << type->name << " must be brought up to date in plugins/scripts/sdk_types/descriptions.cpp";
    }
}

TEST_F(ScriptDescription, TheContextHasTheFunctionsOfTheSdkAndOfTheDefinitions) {
    const Names only_for_modules = {"jobs",         "expect_images", "stop_if_cancelled",
                                    "write_shared", "shared_work",   "~Diagnostics"};
    const scripts::HeaderTypes sdk = sdk_types();
    Names in_sdk, defined = names_defined("function Context:");
    for (const char* type : {"Diagnostics", "Context", "WriteContext"})
        std::ranges::copy(names_in_sdk(sdk.at(type), only_for_modules), std::back_inserter(in_sdk));
    std::ranges::copy(names_defined("function WriteContext:"), std::back_inserter(defined));

    const std::string bound = written("for name in pairs(context) do context:write(name, ' ') end");

    EXPECT_THAT(split(bound), testing::UnorderedElementsAreArray(in_sdk));
    EXPECT_THAT(defined, testing::UnorderedElementsAreArray(in_sdk));
}

TEST_F(ScriptDescription, TheDefinitionsHaveTheHelpersAndOnlyMethodsThatExist) {
    const std::string bound = written("for name in pairs(levelc) do context:write(name, ' ') end");
    EXPECT_THAT(split(bound), testing::UnorderedElementsAreArray(names_defined("function levelc.")));

    std::string body = R"(local Scene, Mesh, Entity, Material = scene, scene.mesh, scene.entities[1], scene.materials[1]
        local Angles, Image, Value, Context, WriteContext = Entity:angles_of(), Material.image, context:option("passes"), context, context
    )";
    for (std::string method : names_defined("function ")) {
        std::ranges::replace(method, ':', '.');
        append(body, "assert(type(", method, ") == 'function')\n");
    }
    EXPECT_EQ(outcome(writer_script(body + "context:write('all')", "needs = { triangles = true, images = true }")),
              "all");
}

TEST_F(ScriptDescription, TheAnnotationsGiveTypesAndComments) {
    const std::string text = scripts::annotations_for(sdk_types());

    EXPECT_THAT(text, testing::HasSubstr("---@field parent? integer # (from 1) its layer, group or section\n"));
    EXPECT_THAT(text, testing::HasSubstr("---@field corners levelc.CornerList"));
    EXPECT_THAT(text, testing::HasSubstr("---@class levelc.CornerList\n---@field [integer] levelc.Corner\n"));
}

}  // namespace
}  // namespace levelc::test
