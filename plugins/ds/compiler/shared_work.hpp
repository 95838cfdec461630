// Work that several writers of one Scene would repeat.
#pragma once

#include <levelc/context.hpp>

namespace levelc::lunx {

/// Runs `work` unless another writer of this Scene has.
template <class Work>
auto shared(std::string_view name, WriteContext& context, const Work& work) {
    using Result = decltype(work());
    if (!context.shared_work(name)) {
        auto result = std::make_shared<const Result>(work());
        context.shared_work(name) = result;
        return result;
    }
    return std::static_pointer_cast<const Result>(context.shared_work(name));
}

/// A place that under --watch may still hold what the input's last conversion left there. The host knows it by the
/// start of its name, and cannot tell whether that still applies.
inline std::shared_ptr<const void>& kept_work(std::string_view name, WriteContext& context) {
    return context.shared_work(concat(kept_work_prefix, name));
}

}  // namespace levelc::lunx
