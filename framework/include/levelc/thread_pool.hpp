// The threads that parallel.hpp works with.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdint>
#include <list>
#include <mutex>
#include <thread>
#include <utility>

namespace levelc {

/// A program may set this to be shown each thread that its own code starts, and again after that thread or its starter
/// has slept. It does not reach into loaded modules.
using ThreadPlacer = std::atomic<void (*)(std::jthread&)>;
inline ThreadPlacer thread_placer = nullptr;

namespace detail {

/// A thread that runs one task after another. A task must not throw.
class Worker {
public:
    Worker() : thread_([this] { serve(); }) {}
    ~Worker() { set(State::dismissed); }
    Worker(const Worker&) = delete;
    Worker& operator=(const Worker&) = delete;

    template <class Task>
    void start(const Task& task) {
        task_ = &task;
        run_ = [](const void* any) { (*static_cast<const Task*>(any))(); };
        set(State::busy);
        if (const auto place = thread_placer.load(); needs_placing_.exchange(false) && place != nullptr)
            place(thread_);
    }

    void wait() { await_change_from(State::busy); }

private:
    enum class State : std::uint8_t { idle, busy, dismissed };

    void serve() {
        while (await_change_from(State::idle) == State::busy) {
            run_(task_);
            set(State::idle);
        }
    }

    void set(State state) {
        const std::scoped_lock lock(mutex_);
        state_ = state;
        changed_.notify_all();
    }

    /// Waking a processor takes longer than most waits do, so it sleeps only after a while.
    State await_change_from(State old) {
        const auto patience = std::chrono::steady_clock::now() + std::chrono::milliseconds(2);
        while (state_ == old && std::chrono::steady_clock::now() < patience)
            std::this_thread::yield();
        if (state_ == old) {
            std::unique_lock lock(mutex_);
            needs_placing_ = true;  // whoever wakes may land on the processor of the one that woke it
            changed_.wait(lock, [&] { return state_ != old; });
        }
        return state_;
    }

    std::atomic<State> state_ = State::idle;
    std::atomic<bool> needs_placing_ = true;
    std::mutex mutex_;
    std::condition_variable changed_;
    void (*run_)(const void*) = nullptr;
    const void* task_ = nullptr;
    std::jthread thread_;  // last, so that it starts after the rest is made and ends before that is destroyed
};

/// Those of this thread's innermost ThreadPool; null if it has none.
inline thread_local std::list<Worker>* idle_workers = nullptr;

/// Workers that are lent to some tasks. Its end waits for them.
class Team {
public:
    Team() = default;
    ~Team() {
        for (Worker& worker : workers_)
            worker.wait();
        if (idle_workers != nullptr)
            idle_workers->splice(idle_workers->begin(), workers_);  // first, as they are still awake
    }
    Team(const Team&) = delete;
    Team& operator=(const Team&) = delete;

    /// Returns false if the system has no thread to spare. The task must outlive the team.
    template <class Task>
    bool start(const Task& task) {
        try {
            if (idle_workers != nullptr && !idle_workers->empty())
                workers_.splice(workers_.end(), *idle_workers, idle_workers->begin());
            else
                workers_.emplace_back();
        } catch (const std::exception&) {
            return false;
        }
        workers_.back().start(task);
        return true;
    }

private:
    std::list<Worker> workers_;
};

}  // namespace detail

/// While one lives, the parallel work that its thread starts keeps its threads for the next. That pays where there are
/// many short steps. It does not reach into loaded modules.
class ThreadPool {
public:
    ThreadPool() : outer_(std::exchange(detail::idle_workers, &idle_)) {}
    ~ThreadPool() { detail::idle_workers = outer_; }
    ThreadPool(const ThreadPool&) = delete;
    ThreadPool& operator=(const ThreadPool&) = delete;

private:
    std::list<detail::Worker> idle_;
    std::list<detail::Worker>* outer_;
};

}  // namespace levelc
