#include "tests/support/workspace.hpp"

#include <sys/wait.h>

#include <cstdlib>
#include <fstream>
#include <random>
#include <sstream>

namespace levelc::test {

namespace fs = std::filesystem;

Workspace::Workspace()
    : root_(fs::temp_directory_path() / ("levelc-test-" + std::to_string(std::random_device()()))),
      folder_(root_ / "work") {
    fs::create_directories(folder_);
}

Workspace::~Workspace() {
    std::error_code ignored;
    fs::remove_all(root_, ignored);
}

void Workspace::write(const std::string& name, std::string_view bytes) const {
    fs::create_directories((folder_ / name).parent_path());
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
}

std::string Workspace::read(const std::string& name) const { return read_whole_file(folder_ / name); }

bool Workspace::has(const std::string& name) const { return fs::exists(folder_ / name); }

Outcome Workspace::run(const std::string& command) const {
    const std::string line = "cd " + shell_quoted(folder_) + " && PATH=" + shell_quoted(LEVELC_BINARY_DIR "/bin") +
                             ":$PATH && {\n" + command + "\n} </dev/null >../out 2>../err";
    const int status = std::system(line.c_str());  // NOLINT(bugprone-command-processor): tests are shell lines
    return {WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status), read_whole_file(root_ / "out"),
            read_whole_file(root_ / "err")};
}

std::string read_whole_file(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

std::string shell_quoted(const fs::path& path) {
    std::string text = "'";
    for (const char c : path.string())
        text += c == '\'' ? std::string("'\\''") : std::string(1, c);
    return text + "'";
}

fs::path source_path(const std::string& relative) { return fs::path(LEVELC_SOURCE_DIR) / relative; }

fs::path shared_path(const std::string& relative) { return source_path("../shared") / relative; }

}  // namespace levelc::test
