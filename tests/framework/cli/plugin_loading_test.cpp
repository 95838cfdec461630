#include "tests/framework/cli/commands.hpp"

#include <levelc/plugin.hpp>

#include <csignal>

namespace levelc::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class PluginLoading : public Commands {
protected:
    const std::string sound = shell_quoted(module_folder("sound"));
};

TEST_F(PluginLoading, APluginComesFromAFlagTheEnvironmentOrANamedProfile) {
    run("cp -r " + sound + " mine");
    write("p.yaml", "toy: {text: from-profile}\nplugins: [mine]");

    EXPECT_EQ(run("levelc --plugin-dir mine cube.map --to toy -o -").out, "hello");
    EXPECT_EQ(run("LEVELC_PLUGIN_PATH=absent:mine levelc cube.map --to toy -o - --set toy.text=hi").out, "hi");
    EXPECT_EQ(run("levelc -p p.yaml cube.map --to toy -o - --report r.json").out, "from-profile");
    EXPECT_THAT(run("levelc --plugin-dir mine --print-profile").out, HasSubstr("  # What to write\n  text: hello\n"));
    EXPECT_EQ(run("LEVELC_PLUGIN_PATH=./mine levelc -q --plugin-dir mine --strict cube.map").err, "");
}

TEST_F(PluginLoading, NeverFromTheCurrentFolderOrAFoundProfile) {
    run("cp " + sound + "/toy.so .");
    write("levelc.yaml", "plugins: [.]");

    const Outcome outcome = run("LEVELC_PLUGIN_PATH=: levelc cube.map --to toy");

    EXPECT_EQ(outcome.status, 2);
    EXPECT_THAT(outcome.err, HasSubstr("[plugins-not-loaded]"));
}

TEST_F(PluginLoading, AFaultyModuleIsReportedWithPathReasonAndRemedyAndTheRestWork) {
    write("junk/toy.so", "not a module");
    run("mkdir cut; head -c 5000 " + sound + "/toy.so > cut/toy.so");
    const std::string cases[][3] = {
        {"junk", "cannot load", "rebuild"},
        {"cut", "cut short", "rebuild"},
        {module_folder("other_abi"), "ABI 999", "rebuild"},
        {module_folder("other_toolchain"), "\"abacus\"", "rebuild"},
        {module_folder("no_table"), "does not export levelc_plugin", "LEVELC_PLUGIN"},
        {module_folder("unresolved"), "defined_nowhere", "rebuild"},
        {module_folder("repeated_name"), "\"lun\" is taken by", "rename"},
    };
    for (const auto& [folder, reason, remedy] : cases) {
        const Outcome outcome = run("levelc cube.map -o - --plugin-dir " + shell_quoted(folder));
        EXPECT_EQ(outcome.out.size(), cube_lun_size) << folder;
        EXPECT_THAT(outcome.err, AllOf(HasSubstr(folder + "/toy.so: warning: "), HasSubstr(reason), HasSubstr(remedy)));
    }
    EXPECT_EQ(run("levelc --strict --plugin-dir junk cube.map").status, 1);
}

TEST_F(PluginLoading, ALibraryWithNoTableIsAFaultOnlyIfNoPluginBesideItNeedsIt) {
    const std::string folder = shell_quoted(module_folder("own_library"));
    run("mkdir stray; cp " + folder + "/libown.so " + sound + "/toy.so stray");

    const Outcome needed = run("levelc -q --strict cube.map --to toy -o - --plugin-dir " + folder);

    EXPECT_EQ(needed.out, "own hello");
    EXPECT_EQ(needed.err, "");
    EXPECT_THAT(run("levelc cube.map --plugin-dir stray").err,
                HasSubstr("stray/libown.so: warning: this module does not export levelc_abi"));
}

TEST_F(PluginLoading, AnExceptionOrACrashNamesThePlugin) {
    const std::string command = "ulimit -c 0; levelc cube.map --to toy --plugin-dir " + sound + " --set toy.text=";

    const Outcome thrown = run(command + "throw"), crashed = run(command + "abort");

    EXPECT_EQ(thrown.status, 1);
    EXPECT_THAT(thrown.err, AllOf(HasSubstr("error: the writer toy of "), HasSubstr("toy.so failed: out of ink")));
    EXPECT_EQ(crashed.status, 128 + SIGABRT);
    EXPECT_THAT(crashed.err, HasSubstr("toy.so crashed"));
    EXPECT_EQ(files(), "cube.map\n");
}

TEST_F(PluginLoading, AnIndexedModuleIsOpenedOnlyWhenNeeded) {
    write("lazy/toy.so", "not a module");
    write("lazy/index.txt", concat("levelc plugin index, ABI ", abi_version, "\ntoy.so\twriter toy\t\n"));

    EXPECT_EQ(run("levelc -q --plugin-dir lazy cube.map").err, "");
    EXPECT_THAT(run("levelc --plugin-dir lazy cube.map --to toy").err, HasSubstr("[plugin-not-loadable]"));
}

TEST_F(PluginLoading, StrictFailsWhenAModuleThatTheRunNeedsIsDamaged) {
    write("lazy/toy.so", "not a module");
    write("lazy/index.txt", concat("levelc plugin index, ABI ", abi_version, "\ntoy.so\twrites .lun\t\n"));

    EXPECT_EQ(run("levelc --strict --plugin-dir lazy cube.map -o a.lun").status, 1);
    EXPECT_FALSE(has("a.lun"));
    EXPECT_EQ(run("levelc --plugin-dir lazy cube.map -o a.lun").status, 0);
}

}  // namespace
}  // namespace levelc::test
