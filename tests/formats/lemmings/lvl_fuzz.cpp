// The input is tried as each of the classic game's files. A level must print as it came, and what is packed
// must unpack.
#include <cstdlib>

#include "formats/lvl/ground.hpp"
#include "formats/lvl/level.hpp"
#include "tests/support/fake_context.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelc;
    const std::string bytes(reinterpret_cast<const char*>(data), size);
    if (const std::string level = bytes.substr(0, lvl::file_size); size >= lvl::file_size)
        if (lvl::print(lvl::parse(level)) != level)
            std::abort();

    if (const std::string start = bytes.substr(0, 600); size > 0)
        if (lvl::unpack(lvl::pack_section(start)).front().bytes != start)
            std::abort();

    test::error_of([&] { lvl::unpack(bytes); });
    test::error_of([&] { lvl::special_image({bytes}); });
    test::error_of([&] {
        const lvl::Ground ground = lvl::parse_ground(bytes.substr(0, lvl::ground_size));
        const std::vector<lvl::Section> graphics = {{bytes}, {bytes}};
        for (const lvl::Asset& asset : ground.terrain)
            lvl::terrain_image(asset, ground.palette, graphics);
        for (const lvl::Asset& asset : ground.objects)
            lvl::object_image(asset, ground.palette, graphics);
    });
    return 0;
}
