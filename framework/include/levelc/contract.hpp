// Preconditions and invariants. They are checked in the tests and in builds without NDEBUG.
#pragma once

#include <stdexcept>
#include <string>

namespace levelc::detail {

/// The tests turn this on, so that they check the very objects that ship.
#ifdef NDEBUG
inline bool checks_contracts = false;
#else
inline bool checks_contracts = true;
#endif

[[noreturn]] inline void break_contract(const char* function, const char* condition) {
    throw std::logic_error(std::string(function) + " expects " + condition);
}

}  // namespace levelc::detail

/// Like `assert`, but it throws, since a library must not end its program.
#define LEVELC_ASSERT(...)                                                 \
    (::levelc::detail::checks_contracts && !static_cast<bool>(__VA_ARGS__) \
         ? ::levelc::detail::break_contract(__func__, #__VA_ARGS__)        \
         : void())
