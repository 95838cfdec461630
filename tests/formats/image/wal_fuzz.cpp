#include "formats/wal/wal.hpp"
#include "tests/formats/image/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    namespace wal = levelc::wal;
    levelc::test::fuzz_image([&] { return wal::read_header({data, size}).size; },
                             [&] { return wal::decode({data, size}, wal::grey_palette()); });
    try {
        wal::read_palette({data, size});
    } catch (const levelc::Error&) {
        return 0;
    }
    return 0;
}
