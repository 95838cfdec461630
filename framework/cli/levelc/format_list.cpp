#include "framework/cli/levelc/format_list.hpp"

namespace levelc::cli {
namespace {

std::string padded(std::string_view text, std::size_t width) {
    return concat(text, std::string(width - std::min(width - 1, text.size()), ' '));
}

template <class Entry>
std::string format_table(std::string_view title, const std::vector<core::Registered<Entry>>& entries) {
    std::map<std::string_view, std::string> lines;
    for (const core::Registered<Entry>& entry : entries) {
        std::string& line = lines[entry->name] = concat("  ", padded(entry->name, 14));
        if constexpr (requires { entry->extensions; })
            line += padded(entry->extensions, 14);
        append(line, entry->help, '\n');
    }
    std::string text = lines.empty() ? "" : concat(title, ":\n");
    for (const auto& [name, line] : lines)
        text += line;
    return text;
}

}  // namespace

std::string format_list(core::PluginSet& plugins) {
    return concat(format_table("Readers (--from)", plugins.readers()),
                  format_table("Writers (--to)", plugins.writers()),
                  format_table("Passes (the profile key passes)", plugins.passes()),
                  format_table("Images (--textures)", plugins.image_sources()));
}

}  // namespace levelc::cli
