#include "framework/core/builtin/builtin.hpp"

namespace levelc::core {
namespace {

/// `nodes` starts with the value's own.
Value value_of(std::span<const BuiltinNode> nodes, FileId file) {
    const BuiltinNode& node = nodes.front();
    Value value{.kind = node.kind, .text = std::string(node.text), .key = std::string(node.key)};
    if (file != 0)
        value.origin = {file, node.line, node.column};
    for (std::size_t i = 1; i < node.size; i += nodes[i].size)
        value.items.push_back(value_of(nodes.subspan(i), file));
    return value;
}

}  // namespace

std::optional<Value> builtin_document(std::string_view name, FileId file) {
    for (auto rest = builtin_nodes(); !rest.empty(); rest = rest.subspan(rest.front().size)) {
        if (rest.front().key == name) {
            Value document = value_of(rest, file);
            document.key.clear();
            return document;
        }
    }
    return std::nullopt;
}

std::vector<std::string_view> builtin_documents_in(std::string_view folder) {
    std::vector<std::string_view> names;
    for (auto rest = builtin_nodes(); !rest.empty(); rest = rest.subspan(rest.front().size))
        if (rest.front().key.starts_with(folder))
            names.push_back(rest.front().key.substr(folder.size()));
    return names;
}

}  // namespace levelc::core
