// The YAML files of framework/share, as they were parsed when levelc was built.
#pragma once

#include <levelc/options.hpp>

#include <optional>
#include <span>

namespace levelc::core {

/// One Value, followed by all that it holds. A document's root has the document's name as its key.
struct BuiltinNode {
    Value::Kind kind;
    std::string_view key, text;
    std::uint32_t line, column;
    std::uint32_t size;  // how many nodes it takes, itself included
};

/// Every document, one after the other. The build writes this function.
std::span<const BuiltinNode> builtin_nodes();

/// `name` is the file's path without its extension, such as "profiles/solid". Positions are in `file`.
std::optional<Value> builtin_document(std::string_view name, FileId file = 0);

/// The names of the documents in a folder, such as "profiles/", without that.
std::vector<std::string_view> builtin_documents_in(std::string_view folder);

}  // namespace levelc::core
