// Reads the names and comments of the SDK's types from its headers. It relies on their being formatted, and is no
// parser of C++.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace levelc::scripts {

/// A field, an enumerator or a member function.
struct HeaderMember {
    std::string name{}, comment{};
};

struct HeaderType {
    std::string comment{};
    std::vector<HeaderMember> members{};  // a struct's data, a class's functions, or an enumeration's words
};

/// By name; that of a nested enumeration starts with its owner's, as in "ValueKind".
using HeaderTypes = std::map<std::string, HeaderType, std::less<>>;

HeaderTypes types_in_headers(std::string_view text);

}  // namespace levelc::scripts
