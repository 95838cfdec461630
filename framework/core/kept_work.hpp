// Results that outlast a conversion, so that --watch need not work them out again after each save.
#pragma once

#include <cstddef>
#include <memory>
#include <mutex>
#include <string>
#include <string_view>
#include <unordered_map>

namespace levelc::core {

/// Nothing here goes stale, since a key holds all that its result was made from. Safe to share between threads.
class KeptWork {
public:
    explicit KeptWork(std::size_t most_bytes = std::size_t{512} << 20U) : most_bytes_(most_bytes) {}

    /// Null if there is none. All that use a key must agree on the type.
    std::shared_ptr<const void> find(const std::string& key);
    /// Takes the place of any other under that key. Beyond the limit, it is dropped.
    void keep(std::string key, std::shared_ptr<const void> result, std::size_t bytes);
    /// Drops all that has been neither found nor kept since the last call.
    void forget_unused();
    /// Of the keys and the results.
    std::size_t bytes();

private:
    struct Entry {
        std::shared_ptr<const void> result;
        std::size_t bytes;
        bool used;
    };

    std::mutex mutex_;
    std::unordered_map<std::string, Entry> entries_;
    std::size_t most_bytes_, bytes_ = 0;
};

}  // namespace levelc::core
