#include "framework/core/kept_work.hpp"

#include <utility>

namespace levelc::core {

std::shared_ptr<const void> KeptWork::find(const std::string& key) {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(key);
    if (found == entries_.end())
        return nullptr;
    found->second.used = true;
    return found->second.result;
}

void KeptWork::keep(std::string key, std::shared_ptr<const void> result, std::size_t bytes) {
    const std::scoped_lock lock(mutex_);
    if (const auto old = entries_.extract(key))
        bytes_ -= old.mapped().bytes;
    bytes += key.size();
    if (bytes > most_bytes_ - bytes_)
        return;
    entries_.emplace(std::move(key), Entry{std::move(result), bytes, true});
    bytes_ += bytes;
}

void KeptWork::forget_unused() {
    const std::scoped_lock lock(mutex_);
    std::erase_if(entries_, [](const auto& entry) { return !entry.second.used; });
    bytes_ = 0;
    for (auto& [key, entry] : entries_) {
        entry.used = false;
        bytes_ += entry.bytes;
    }
}

std::size_t KeptWork::bytes() {
    const std::scoped_lock lock(mutex_);
    return bytes_;
}

}  // namespace levelc::core
