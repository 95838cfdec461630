// The user's names, respelled for formats without quoting and for files, and kept apart.
#pragma once

#include <map>
#include <string>
#include <string_view>

namespace levelc::model {

/// One word of UTF-8 that starts no comment and continues no line.
std::string word_for(std::string_view name);

/// A word that is also the name of a plain, visible file on any system.
std::string file_word_for(std::string_view name);

/// Keeps words apart, whatever their letter case.
class UniqueWords {
public:
    /// The word itself the first time, then with `_2`, `_3` and so on.
    std::string claim(const std::string& word);

private:
    std::map<std::string, std::size_t> last_suffixes_;
};

}  // namespace levelc::model
