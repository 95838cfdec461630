// Making long inputs.
#pragma once

#include <string>

namespace levelc::test {

inline std::string repeated(const std::string& piece, std::size_t count) {
    std::string text;
    for (std::size_t i = 0; i < count; ++i)
        text += piece;
    return text;
}

}  // namespace levelc::test
