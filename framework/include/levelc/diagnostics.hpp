// Messages about the input. Library code never prints: it reports, or throws Error.
#pragma once

#include <levelc/vec.hpp>

#include <cstddef>
#include <cstdint>
#include <limits>
#include <optional>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

// Types that cross the module boundary need one identity under hidden visibility.
#ifdef _WIN32
#define LEVELC_SHARED_TYPE
#else
#define LEVELC_SHARED_TYPE [[gnu::visibility("default")]]
#endif

namespace levelc {

/// A place in one of the Scene's arrays, or `none`.
using Index = std::uint32_t;
inline constexpr Index none = std::numeric_limits<Index>::max();

/// Names a file that the host has read; 0 when there is none.
using FileId = std::uint32_t;

struct SourcePos {
    FileId file = 0;
    std::uint32_t line = 0, column = 0;  // from 1; 0 when unknown
    std::uint32_t offset = none;         // in bytes, for binary files

    friend constexpr bool operator==(const SourcePos&, const SourcePos&) = default;
};

constexpr SourcePos at_offset(FileId file, std::size_t offset) {
    return {.file = file, .offset = static_cast<std::uint32_t>(offset)};
}

enum class Severity : std::uint8_t {
    note,     // the result is right
    warning,  // something that was placed is missing or wrong, and the rest still converts
    error,
};

/// Shown as `cellar.map:41:3: warning: what is wrong; what was done [code]`. The host groups repeats of a code.
struct Diagnostic {
    Severity severity = Severity::error;
    SourcePos origin{};
    std::string code{};  // lower-case-with-dashes
    std::string message{};
    std::optional<Vec3> place{};  // where to look in the level, in map units with Z up
};

/// Ends the conversion. Throw it only when the rest of the input means nothing.
struct LEVELC_SHARED_TYPE Error : std::runtime_error {
    Error(SourcePos where, std::string_view error_code, const std::string& message)
        : std::runtime_error(message), origin(where), code(error_code) {}

    SourcePos origin;
    std::string code;
};

/// Where messages go. Call it from one thread, so that their order never depends on timing.
class LEVELC_SHARED_TYPE Diagnostics {
public:
    virtual ~Diagnostics() = default;

    /// An error reported here fails the conversion once the current step ends, so that several can be shown.
    virtual void report(Diagnostic diagnostic) = 0;

    void note(SourcePos origin, std::string_view code, std::string message) {
        report({Severity::note, origin, std::string(code), std::move(message)});
    }
    void warn(SourcePos origin, std::string_view code, std::string message) {
        report({Severity::warning, origin, std::string(code), std::move(message)});
    }
};

/// Keeps messages for later, as a worker thread must.
struct DiagnosticLog final : Diagnostics {
    void report(Diagnostic diagnostic) override { entries.push_back(std::move(diagnostic)); }

    void forward_to(Diagnostics& diagnostics) {
        for (Diagnostic& entry : std::exchange(entries, {}))
            diagnostics.report(std::move(entry));
    }

    std::vector<Diagnostic> entries;
};

}  // namespace levelc
