// Any bytes as a profile: they are refused with an Error, or they load, and so does what is printed for them.
#include "framework/host/profile.hpp"

namespace {

using namespace levelc;

host::Profile load(std::string text, host::Plugins& plugins) {
    host::Files files;
    DiagnosticLog log;
    return host::parse_profile(files.add_text("no-such-folder/levelc.yaml", std::move(text)), plugins, files, log);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static host::Plugins plugins;
    std::string printed;
    try {
        printed = host::profile_text(load(std::string(data, data + size), plugins), plugins);
    } catch (const Error&) {
        return 0;
    }
    load(printed, plugins);
    return 0;
}
