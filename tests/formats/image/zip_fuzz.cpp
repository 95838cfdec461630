#include "formats/zip/zip.hpp"
#include "tests/formats/image/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    levelc::test::fuzz_archive({data, size}, levelc::zip::list_files, levelc::zip::unpack);
    return 0;
}
