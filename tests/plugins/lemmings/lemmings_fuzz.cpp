// The input is tried as a level, through every writer, and as a pack's list, a style registry and a style's files.
#include "formats/png/png.hpp"
#include "plugins/lemmings/art/painter.hpp"
#include "tests/plugins/lemmings/converter.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelc;
    using namespace levelc::lemmings;
    static const std::string image = png::encode({3, 4, std::vector<std::uint8_t>(48, 200)});
    const std::string bytes(reinterpret_cast<const char*>(data), size);

    Converter converter;
    Scene scene;
    test::error_of([&] { scene = converter.read(bytes); });
    test::error_of([&] {
        Registry registry = classic_sets();
        extend(registry, core::parse_yaml({.bytes = bytes}));
    });
    test::error_of([&] { converter.convert(scene, write_lvl); });
    for (const char* dialect : {"neolemmix", "lemmingsjs"}) {
        converter.set("nxlv.dialect", dialect);
        test::error_of([&] { converter.convert(scene, write_nxlv); });
    }
    for (const char* name : {"terrain/clump_07", "objects/water"})
        converter.add_file(concat("styles/orig_dirt/", name, ".png"), image);
    for (const char* name : {"terrain/clump_07.nxmt", "objects/water.nxmo", "theme.nxtm", "alias.nxmi"})
        converter.add_file(concat("styles/orig_dirt/", name), bytes);
    test::error_of([&] {
        Painter painter(load_level(scene, converter), converter);
        Canvas canvas = painter.draw_level({96, 104, 48, 48});
        painter.draw_overlay(canvas);
    });

    Converter pack;
    const File index = pack.add_file("levels.nxmi", bytes);
    pack.add_file("Easy/levels.nxmi", bytes);
    pack.add_file("footbridge.nxlv", "TITLE a");
    pack.add_file("Easy/footbridge.nxlv", "TITLE b");
    test::error_of([&] { read_nxlv_pack(index, pack); });
    return 0;
}
