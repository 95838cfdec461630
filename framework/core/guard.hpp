// The one guard round every call into a plugin.
#pragma once

#include <levelc/diagnostics.hpp>

#include <functional>

namespace levelc::core {

/// Runs `call`, and lets only an Error out: anything else becomes one, at `origin`, that names `who`, a phrase such as
/// "the reader x of lib/x.so". `file` is the one being worked on.
void call_plugin(std::string_view file, std::string_view who, const std::function<void()>& call, SourcePos origin = {});

/// Whether the Error is a plugin's or the run's own fault, which ends a conversion, and not the fault of one file.
inline bool is_fatal(const Error& error) {
    return error.code == "plugin-failed" || error.code == "script-error" || error.code == "out-of-memory" ||
           error.code == "cancelled";
}

/// What to print if this thread crashes now, ending in a line feed; null outside a plugin. A signal handler may ask.
const std::string* crash_line();

}  // namespace levelc::core
