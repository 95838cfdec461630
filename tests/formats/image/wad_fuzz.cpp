#include "formats/wad/wad.hpp"
#include "tests/formats/image/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    try {
        const levelc::wad::Archive archive({data, size});
        for (const std::string_view name : archive.texture_names())
            levelc::test::fuzz_image([&] { return archive.size(name); },
                                     [&] { return archive.decode(name, archive.palette().value_or("")); });
    } catch (const levelc::Error&) {
        return 0;
    }
    return 0;
}
