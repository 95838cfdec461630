// A module shares the layout of the SDK's types with the host, so one that was built for another layout must be
// refused.
#include "tests/support/workspace.hpp"

#include <levelc/encoding.hpp>
#include <levelc/plugin.hpp>

#include <gtest/gtest.h>

#include <map>

namespace levelc::test {
namespace {

/// Every type that crosses the boundary, as it is declared, less comments and blanks. Sizes alone would miss two fields
/// that change places, a flag that fits into padding, and a new virtual function or enumerator.
std::string declarations() {
    std::string text;
    for (const char* header : {"vec", "diagnostics", "options", "definitions", "behaviour", "light", "scene", "target",
                               "context", "plugin"}) {
        const std::string source = read_whole_file(source_path(concat("framework/include/levelc/", header, ".hpp")));
        bool in_type = false;
        for (std::string_view rest = source; !rest.empty();) {
            std::string_view line = take_text_line(rest);
            line = line.substr(0, line.find("//"));
            const bool opens = line.starts_with("struct ") || line.starts_with("class ") || line.starts_with("enum ");
            if (in_type || opens || line.starts_with("using "))
                std::ranges::remove_copy_if(line, std::back_inserter(text), is_blank);
            in_type = opens ? !trimmed(line).ends_with("};") : in_type && !line.starts_with("};");
        }
    }
    return text;
}

std::uint64_t fnv1a(std::string_view text) {
    std::uint64_t hash = 0xCBF29CE484222325;
    for (const char c : text)
        hash = (hash ^ static_cast<unsigned char>(c)) * 0x100000001B3;
    return hash;
}

TEST(Abi, TheLayoutIsTheOneThatItsNumberStandsFor) {
    // Add a line for each new abi_version, and never change one that has been released.
    const std::map<std::uint32_t, std::uint64_t> layouts = {
        {2, 0x14807635BF117115},
        {3, 0x5D9D7BF966107EEC},
    };

    EXPECT_EQ(fnv1a(declarations()), layouts.at(abi_version)) << "a shared type has changed: raise abi_version";
}

}  // namespace
}  // namespace levelc::test
