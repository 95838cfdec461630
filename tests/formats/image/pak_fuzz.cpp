#include "formats/pak/pak.hpp"
#include "tests/formats/image/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    levelc::test::fuzz_archive({data, size}, levelc::pak::list_files, levelc::pak::unpack);
    return 0;
}
