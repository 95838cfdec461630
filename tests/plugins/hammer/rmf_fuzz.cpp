#include "formats/rmf/rmf.hpp"
#include "tests/plugins/hammer/fuzz.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    return levelc::test::fuzz_editor_file(levelc::rmf::read, std::string(data, data + size));
}
