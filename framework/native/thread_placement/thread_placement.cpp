// Linux may queue a new thread behind its busy parent for longer than a whole step takes. Each command and built-in
// module has its own `thread_placer`, and links this file to fill it in, so nothing passes through the plugin
// interface.
#include <levelc/parallel.hpp>

#include <pthread.h>
#include <sched.h>

namespace levelc::os {
namespace {

/// Barring the parent's processor for a moment moves the thread at once, and leaves it free afterwards.
void move_to_another_processor(std::jthread& thread) {
    cpu_set_t allowed;
    if (::sched_getaffinity(0, sizeof allowed, &allowed) != 0)
        return;
    cpu_set_t others = allowed;
    CPU_CLR(::sched_getcpu(), &others);
    if (::pthread_setaffinity_np(thread.native_handle(), sizeof others, &others) == 0)
        ::pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
}

[[gnu::constructor]] void place_threads() { thread_placer = move_to_another_processor; }

}  // namespace
}  // namespace levelc::os
