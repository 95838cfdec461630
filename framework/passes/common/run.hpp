// What a pass has besides its data and its options: somewhere to report to, and threads.
#pragma once

#include "framework/passes/common/steps.hpp"

#include <levelc/parallel.hpp>

#include <functional>

namespace levelc::passes {

/// Use it only from the thread that it was given to.
struct Run {
    Diagnostics& diagnostics;
    SourcePos input{};  // for messages about the level as a whole
    unsigned jobs = 1;
    /// `fraction` runs from 0 to 1. It throws once the conversion is cancelled.
    std::function<void(std::string_view step, double fraction)> progress = [](std::string_view, double) {};
    /// As Context::write_evidence.
    std::function<std::string(std::string_view extension, std::string bytes)> write_evidence{};
    StepLog log{};

    /// Ends a step of the report. Every step ends so, which makes it the place to notice a cancellation.
    void finish(std::string_view step, StepCounts after) {
        log.done(std::string(step), after);
        progress(step, 1);
    }
    /// For a step that leaves the counts as they were.
    void finish(std::string_view step) { finish(step, log.latest()); }
};

/// `parallel_for`, where the calling thread reports how far the work has come.
template <class Work>
void parallel_with_progress(std::size_t count, std::string_view step, Run& run, const Work& work) {
    const std::thread::id caller = std::this_thread::get_id();
    const std::size_t batch = count / 256 + 1;
    parallel_for(count, run.jobs, batch, [&](std::size_t i) {
        if (i % batch == 0 && std::this_thread::get_id() == caller)
            run.progress(step, static_cast<double>(i) / static_cast<double>(count));
        work(i);
    });
    run.progress(step, 1);
}

}  // namespace levelc::passes
