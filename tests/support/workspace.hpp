// For tests that run the built commands as a user would.
#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <string>
#include <string_view>

namespace levelc::test {

/// Whether this is a sanitizer's build, which is slow and cannot start under a cap on address space.
inline constexpr bool sanitized = LEVELC_SANITIZED;

struct Outcome {
    int status = 0;  // 128 + the signal, if one ended it
    std::string out, err;
};

/// A scratch folder that is removed with the object.
class Workspace {
public:
    Workspace();
    ~Workspace();
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;

    const std::filesystem::path& folder() const { return folder_; }
    void write(const std::string& name, std::string_view bytes) const;
    std::string read(const std::string& name) const;
    bool has(const std::string& name) const;
    /// Runs a shell command in the folder, with the built commands first on the PATH.
    Outcome run(const std::string& command) const;

private:
    std::filesystem::path root_, folder_;
};

std::string read_whole_file(const std::filesystem::path& path);
std::string shell_quoted(const std::filesystem::path& path);

/// A file of the repository.
std::filesystem::path source_path(const std::string& relative);
/// A file among the real levels and outside checkers, which are kept beside the repository.
std::filesystem::path shared_path(const std::string& relative = {});

}  // namespace levelc::test

#define LEVELC_SKIP_WITHOUT_SHARED()                                   \
    if (!std::filesystem::exists(levelc::test::shared_path("levels"))) \
    GTEST_SKIP() << "the real levels in ../shared are absent"
