// A build tool: levelc_embed_yaml OUTPUT FILE... writes the C++ of builtin_nodes() for these YAML files.
#include "framework/core/yaml/yaml.hpp"

#include <fstream>
#include <iostream>
#include <span>
#include <sstream>

namespace {

using namespace levelc;

std::size_t node_count(const Value& value) {
    std::size_t count = 1;
    for (const Value& item : value.items)
        count += node_count(item);
    return count;
}

void print_nodes(std::ostream& out, const Value& value) {
    out << "    {Value::Kind{" << static_cast<int>(value.kind) << "}, R\"yaml(" << value.key << ")yaml\", R\"yaml("
        << value.text << ")yaml\", " << value.origin.line << ", " << value.origin.column << ", " << node_count(value)
        << "},\n";
    for (const Value& item : value.items)
        print_nodes(out, item);
}

}  // namespace

int main(int argc, char** argv) {
    std::ostringstream nodes;
    for (const std::string_view path : std::span(argv, argc).subspan(2)) {
        try {
            std::ostringstream bytes;
            bytes << std::ifstream(std::string(path), std::ios::binary).rdbuf();
            Value document = core::parse_yaml({1, path, bytes.str()});
            document.key = path.substr(0, path.rfind('.'));
            print_nodes(nodes, document);
        } catch (const Error& error) {
            std::cerr << path << ':' << error.origin.line << ": error: " << error.what() << '\n';
            return 1;
        }
    }
    std::ofstream out(argv[1], std::ios::binary);
    out << "#include \"framework/core/builtin/builtin.hpp\"\n\n"
        << "std::span<const levelc::core::BuiltinNode> levelc::core::builtin_nodes() {\n"
        << "static constexpr BuiltinNode nodes[] = {\n"
        << nodes.str() << "};\nreturn nodes;\n}\n";
    return out.flush() ? 0 : 1;
}
