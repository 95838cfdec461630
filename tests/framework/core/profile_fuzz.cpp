// Any bytes as a profile: they are refused with an Error, or they load, and so does what is printed for them.
#include "framework/core/profile/profile.hpp"

namespace {

using namespace levelc;

const MemoryFileSystem no_files;

core::Profile load(std::string text, core::PluginSet& plugins) {
    core::Files files(no_files);
    DiagnosticLog log;
    return core::parse_profile(files.add_text("no-such-folder/levelc.yaml", std::move(text)), plugins, files, log);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    static core::PluginSet plugins;
    std::string printed;
    try {
        printed = core::profile_text(load(std::string(data, data + size), plugins), plugins, no_files);
    } catch (const Error&) {
        return 0;
    }
    load(printed, plugins);
    return 0;
}
