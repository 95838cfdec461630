// Writes the index of a folder of plugins, and fails if any of them would be turned away.
#include "framework/core/plugin_set.hpp"
#include "framework/native/system.hpp"

#include <levelc/native.hpp>

int main(int argc, char** argv) try {
    using namespace levelc;
    if (argc != 2)
        throw std::invalid_argument("usage: levelc_index FOLDER");
    OutputFile index{core::joined(argv[1], core::PluginSet::index_name)};
    os::discard(index.path);

    core::PluginSet plugins(native_module_loader());
    plugins.add_folder(argv[1]);
    index.bytes = plugins.index_text();
    if (const auto problems = plugins.take_problems(); !problems.empty())
        throw std::runtime_error(concat(problems.front().file, ": ", problems.front().diagnostic.message));
    commit_files({&index, 1});
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
