// The parser alone, with a low limit that short inputs can reach.
#include "formats/ase/ase.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const std::string bytes(data, data + size);
    levelc::ase::recognizes(bytes);
    try {
        levelc::ase::parse(bytes, 0, 4);
    } catch (const levelc::Error&) {
        return 0;
    }
    return 0;
}
