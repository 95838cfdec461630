#include "framework/core/table_check.hpp"

namespace levelc::core {
namespace {

void require_entry(std::string_view kind, std::string_view name, bool has_functions) {
    if (name.empty() || std::ranges::any_of(name, is_blank))
        throw Error({}, "plugin-bad-table",
                    concat("the ", kind, " name ", excerpt(name), " is not one word; change it and rebuild"));
    if (!has_functions)
        throw Error({}, "plugin-bad-table",
                    concat("the ", kind, ' ', name, " lacks a function; add it to the table and rebuild"));
}

void require_passes(std::span<const Pass> passes) {
    for (const Pass& pass : passes)
        require_entry("pass", pass.name, pass.run != nullptr);
}

}  // namespace

void check_table(const Plugin& plugin) {
    for (const Reader& reader : plugin.readers) {
        require_entry("reader", reader.name, reader.read != nullptr || reader.read_pack != nullptr);
        require_passes(reader.passes);
    }
    for (const Writer& writer : plugin.writers) {
        require_entry("writer", writer.name, writer.write != nullptr || writer.write_pack != nullptr);
        require_passes(writer.passes);
    }
    require_passes(plugin.passes);
    for (const ImageSource& source : plugin.image_sources)
        require_entry("image source", source.name,
                      (source.size != nullptr && source.decode != nullptr) ||
                          (source.list_files != nullptr && source.unpack != nullptr) || source.read_script != nullptr);
    for (const Interpreter& interpreter : plugin.interpreters)
        require_entry("interpreter", interpreter.name, interpreter.load != nullptr);
    for (const Option& option : plugin.options)
        require_entry("option", option.key, true);
}

}  // namespace levelc::core
