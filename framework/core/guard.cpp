#include "framework/core/guard.hpp"

#include "framework/core/messages.hpp"

namespace levelc::core {
namespace {

thread_local const std::string* current_crash_line = nullptr;

class CrashLineScope {
public:
    explicit CrashLineScope(std::string line)
        : line_(std::move(line)), outer_(std::exchange(current_crash_line, &line_)) {}
    ~CrashLineScope() { current_crash_line = outer_; }
    CrashLineScope(const CrashLineScope&) = delete;
    CrashLineScope& operator=(const CrashLineScope&) = delete;

private:
    std::string line_;
    const std::string* outer_;
};

}  // namespace

void call_plugin(std::string_view file, std::string_view who, const std::function<void()>& call, SourcePos origin) {
    const CrashLineScope scope(printable(concat(file, ": error: ", who, " crashed [plugin-crashed]")) + '\n');
    try {
        call();
    } catch (const Error&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw Error(origin, "out-of-memory", concat(who, " ran out of memory"));
    } catch (const std::exception& error) {
        throw Error(origin, "plugin-failed", concat(who, " failed: ", error.what()));
    } catch (...) {
        throw Error(origin, "plugin-failed", concat(who, " failed with an exception of an unknown type"));
    }
}

const std::string* crash_line() { return current_crash_line; }

}  // namespace levelc::core
