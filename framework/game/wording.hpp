// How the host and the passes check a user's word, and offer those that would have been right.
#pragma once

#include <levelc/text.hpp>

#include <algorithm>
#include <numeric>
#include <span>
#include <utility>

namespace levelc {

/// Whether `split(words)` would hold the word. Every run asks this of all the built-in rules, so it builds no list.
inline bool has_word(std::string_view words, std::string_view word) {
    const auto separates = [](char c) { return c == ' ' || c == '\t' || c == '\r' || c == '\n'; };
    for (auto end = words.begin(); end != words.end();) {
        const auto start = std::find_if_not(end, words.end(), separates);
        end = std::find_if(start, words.end(), separates);
        if (start != end && std::string_view(start, end) == word)
            return true;
    }
    return false;
}

/// "a, b or c"
inline std::string listed(std::span<const std::string_view> words) {
    std::string text;
    for (std::size_t i = 0; i < words.size(); ++i)
        append(text, i == 0 ? "" : i + 1 == words.size() ? " or " : ", ", words[i]);
    return text;
}

/// Levenshtein's, ignoring case.
inline std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t i = 1; i < row.size(); ++i) {
            const std::size_t replaced = diagonal + (lower(letter) == lower(b[i - 1]) ? 0 : 1);
            diagonal = std::exchange(row[i], std::min({replaced, row[i] + 1, row[i - 1] + 1}));
        }
    }
    return row.back();
}

/// The candidate that starts with `word`, or else is the fewest edits from it; empty if there is none.
inline std::string_view nearest_word(std::string_view word, std::span<const std::string_view> candidates) {
    constexpr std::size_t longest_compared = 100;
    word = word.substr(0, longest_compared);
    const auto best = std::ranges::min_element(candidates, {}, [&](std::string_view candidate) {
        return std::pair(!candidate.starts_with(word), edit_distance(word, candidate));
    });
    return best == candidates.end() ? std::string_view() : *best;
}

}  // namespace levelc
