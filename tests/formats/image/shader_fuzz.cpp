#include "formats/shader/shader.hpp"

#include <cstdlib>

extern "C" int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    levelc::DiagnosticLog log;
    try {
        for (const levelc::TextureFacts& entry : levelc::shader::parse({data, size}, 0, log))
            if (entry.name.empty() || entry.images.size() > levelc::shader::max_facts_in_an_entry)
                std::abort();
    } catch (const levelc::Error&) {
        return 0;
    }
    return 0;
}
