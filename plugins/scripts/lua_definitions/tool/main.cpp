// levelc_annotate OUTPUT HEADER... writes the annotations of the SDK's types. A build tool, never installed.
#include "plugins/scripts/lua_definitions/annotations.hpp"

#include <cstdio>
#include <memory>
#include <stdexcept>

namespace {

using Stream = std::unique_ptr<std::FILE, int (*)(std::FILE*)>;

Stream open_stream(const char* path, const char* mode) {
    Stream stream(std::fopen(path, mode), std::fclose);
    if (!stream)
        throw std::runtime_error(std::string("cannot open ") + path);
    return stream;
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc < 3)
        throw std::invalid_argument("usage: levelc_annotate OUTPUT HEADER...");
    std::string headers;
    for (int i = 2; i < argc; ++i) {
        const Stream in = open_stream(argv[i], "rb");
        for (int c = std::fgetc(in.get()); c != EOF; c = std::fgetc(in.get()))
            headers += static_cast<char>(c);
    }

    const std::string text = levelc::scripts::annotations_for(levelc::scripts::types_in_headers(headers));
    const Stream out = open_stream(argv[1], "wb");
    return std::fwrite(text.data(), 1, text.size(), out.get()) == text.size() && std::fflush(out.get()) == 0 ? 0 : 1;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
