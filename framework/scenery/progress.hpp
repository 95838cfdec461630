// Long steps on several threads.
#pragma once

#include <levelc/context.hpp>
#include <levelc/parallel.hpp>

namespace levelc::scenery {

/// `parallel_for`, where the calling thread reports how far the work has come.
template <class Work>
void parallel_with_progress(std::size_t count, std::string_view step, Context& context, const Work& work) {
    const std::thread::id caller = std::this_thread::get_id();
    const std::size_t batch = count / 256 + 1;
    parallel_for(count, context.jobs(), batch, [&](std::size_t i) {
        if (i % batch == 0 && std::this_thread::get_id() == caller)
            context.progress(step, static_cast<double>(i) / static_cast<double>(count));
        work(i);
    });
    context.progress(step, 1);
}

}  // namespace levelc::scenery
