#include "plugins/quake/def/definitions.hpp"
#include "tests/plugins/definitions/round_trip.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    levelc::test::read_and_rewrite(levelc::def::read_definitions, {data, data + size});
    return 0;
}
