// Whatever parses must print as it came, with or without a trip through the typed model.
#include <cstdlib>

#include "formats/nxlv/level.hpp"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace levelc;
    const std::string_view bytes(reinterpret_cast<const char*>(data), size);
    try {
        const nxlv::Document document = nxlv::parse(bytes);
        if (nxlv::print(document) != bytes)
            std::abort();
        const nxlv::Dialect dialect = nxlv::detect_dialect(document);
        if (nxlv::print(nxlv::compose(nxlv::interpret(document, dialect), dialect)) != bytes)
            std::abort();
    } catch (const Error& error) {
        if (error.code == "unwritable")
            std::abort();
    }
    return 0;
}
