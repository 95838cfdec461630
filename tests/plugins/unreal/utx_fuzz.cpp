// Every texture that a package lists. The package is also its own neighbour, so that imports lead somewhere.
#include "plugins/unreal/utx/textures.hpp"
#include "tests/support/fake_context.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelc;
    constexpr std::size_t most_entries = 32;
    test::FakeContext context;
    const File file = context.add_file("Castle.utx", std::string(data, data + size));
    std::vector<std::string> entries;
    test::error_of([&] { entries = utx::list_textures(file, context); });
    entries.resize(std::min(entries.size(), most_entries));
    for (const std::string& entry : entries) {
        test::error_of([&] { utx::texture_facts(file, entry); });
        test::error_of([&] { utx::texture_size(file, entry, context); });
        test::error_of([&] { utx::decode_texture(file, entry, context); });
    }
    return 0;
}
