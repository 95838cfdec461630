// Writes the index of a folder of plugins, and fails if any of them would be turned away.
#include "framework/host/commit.hpp"
#include "framework/host/plugins.hpp"

int main(int argc, char** argv) try {
    using namespace levelc;
    if (argc != 2)
        throw std::invalid_argument("usage: levelc_index FOLDER");
    host::OutputFile index{host::joined(argv[1], host::Plugins::index_name)};
    os::discard(index.path);

    host::Plugins plugins;
    plugins.add_folder(argv[1]);
    index.bytes = plugins.index_text();
    if (const auto problems = plugins.take_problems(); !problems.empty())
        throw std::runtime_error(concat(problems.front().file, ": ", problems.front().diagnostic.message));
    host::commit({&index, 1});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
