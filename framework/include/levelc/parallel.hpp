// Threads for work whose parts are independent.
#pragma once

#include <levelc/thread_pool.hpp>

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace levelc {

/// Calls `own()` on this thread, and `other()` meanwhile on another if there are `jobs` for that, or else afterwards.
/// If both throw, the exception of `own` is the one that counts.
template <class Own, class Other>
void side_by_side(unsigned jobs, const Own& own, const Other& other) {
    std::exception_ptr failure;
    const auto try_other = [&] {
        try {
            other();
        } catch (...) {
            failure = std::current_exception();
        }
    };
    {
        detail::Team team;
        const bool is_started = jobs > 1 && team.start(try_other);
        own();
        if (!is_started)
            other();
    }
    if (failure)
        std::rethrow_exception(failure);
}

/// Calls `work(i)` for each `i` below `count`, handing out `batch` items at a time; one batch needs no thread.
/// If items throw, the exception of the lowest one is rethrown, as a plain loop would have it.
template <class Work>
void parallel_for(std::size_t count, unsigned jobs, std::size_t batch, const Work& work) {
    std::atomic<std::size_t> next = 0;
    std::mutex failure_mutex;
    std::exception_ptr failure;
    std::size_t failed_at = count;

    const auto take_batches = [&] {
        for (std::size_t first = 0; (first = next.fetch_add(batch)) < count;) {
            try {
                for (std::size_t i = first; i < std::min(first + batch, count); ++i)
                    work(i);
            } catch (...) {
                const std::scoped_lock lock(failure_mutex);
                next = count;
                if (first < failed_at) {
                    failed_at = first;
                    failure = std::current_exception();
                }
            }
        }
    };
    {
        detail::Team team;
        // Where threads cannot be had, those that did start do all the work.
        for (std::size_t threads = 1; threads < std::min<std::size_t>(jobs, (count + batch - 1) / batch); ++threads)
            if (!team.start(take_batches))
                break;
        take_batches();
    }
    if (failure)
        std::rethrow_exception(failure);
}

}  // namespace levelc
