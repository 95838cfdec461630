// What a conversion said.
#pragma once

#include <levelc/result.hpp>
#include <levelc/text.hpp>

#include <string>

namespace levelc::test {

/// As the terminal shows them, each with its line's end.
inline std::string message_lines(const Result& result) {
    std::string lines;
    for (const Message& message : result.messages)
        append(lines, message_line(message), '\n');
    return lines;
}

}  // namespace levelc::test
