#include "formats/png/png.hpp"
#include "plugins/images/png/opaque.hpp"
#include "tests/formats/image/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string_view bytes(data, size);
    levelc::test::fuzz_image([&] { return levelc::png::size(bytes); },
                             [&] {
                                 levelc::png::copy(bytes);
                                 levelc::png::is_opaque(bytes);
                                 return levelc::png::decode(bytes);
                             });
    return 0;
}
