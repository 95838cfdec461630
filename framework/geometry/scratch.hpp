// Working space that keeps its capacity from one call of a hot function to the next:
//
//     thread_local auto& corners = scratch<std::vector<Vec3>>();
#pragma once

#include <forward_list>

#ifdef __MINGW32__
#include <cxxabi.h>
#endif

namespace levelc::geometry {

/// A new object that lasts until this thread ends. A plain thread_local object would do, but MinGW frees its storage
/// before it runs its destructor (GCC bug 80816).
template <class T>
T& scratch() {
#ifdef __MINGW32__
    T* const made = new T;
    abi::__cxa_thread_atexit([](void* object) { delete static_cast<T*>(object); }, made, nullptr);
    return *made;
#else
    thread_local std::forward_list<T> made;
    return made.emplace_front();
#endif
}

}  // namespace levelc::geometry
