#include "formats/pcx/pcx.hpp"
#include "tests/formats/image/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    const std::string_view bytes(data, size);
    levelc::test::fuzz_image([&] { return levelc::pcx::size(bytes); }, [&] { return levelc::pcx::decode(bytes); });
    return 0;
}
