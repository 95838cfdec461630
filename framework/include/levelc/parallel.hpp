// Threads for steps whose items are independent.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <exception>
#include <mutex>
#include <thread>
#include <vector>

namespace levelc {

/// A program may set this to be shown each thread that its own code starts. It does not reach into loaded modules.
using ThreadPlacer = std::atomic<void (*)(std::jthread&)>;
inline ThreadPlacer thread_placer = nullptr;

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
        std::vector<std::jthread> helpers;
        while (helpers.size() + 1 < std::min<std::size_t>(jobs, (count + batch - 1) / batch)) {
            try {
                helpers.emplace_back(take_batches);
            } catch (const std::exception&) {
                break;  // the system has no thread to spare, so those that did start do all the work
            }
            if (const auto place = thread_placer.load())
                place(helpers.back());
        }
        take_batches();
    }
    if (failure)
        std::rethrow_exception(failure);
}

}  // namespace levelc
