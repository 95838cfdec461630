#include <levelc/encoding.hpp>

#include "formats/nxlv/lines.hpp"
#include "plugins/lemmings/levels/scene.hpp"
#include "plugins/lemmings/nxlv/nxlv.hpp"

namespace levelc::lemmings {
namespace {

bool is_level_key(std::string_view key) {
    constexpr std::string_view keys[] = {"TITLE", "AUTHOR", "THEME",    "STYLE",   "LEMMINGS", "SAVE_REQUIREMENT",
                                         "WIDTH", "HEIGHT", "$TERRAIN", "$GADGET", "$STEEL",   "$SKILLSET"};
    return std::ranges::any_of(keys, [&](std::string_view known) { return equal_ignoring_case(key, known); });
}

/// What NeoLemmix would read otherwise than its author meant.
void check_entry(const nxlv::Entry& entry, Diagnostics& diagnostics) {
    for (const Property& property : entry.properties) {
        if (property.key == nxlv::stray_end) {
            diagnostics.warn(property.origin, "stray-end",
                             "this $END closes nothing; NeoLemmix reads no further, and LemmingsJS skips it");
        } else if (property.key.find('\t') != std::string::npos) {
            diagnostics.warn(property.origin, "tab-after-key",
                             "only a space parts a key from its value; the line counts as an unknown key");
        } else if ((property.key == "X" || property.key == "Y") && !property.value.empty() &&
                   !nxlv::parse_value(property.value)) {
            diagnostics.warn(property.origin, "bad-number",
                             concat(excerpt(property.value), " is no coordinate; the game will not load the level"));
        }
    }
    for (const nxlv::Entry& section : entry.sections)
        check_entry(section, diagnostics);
}

bool has_level_key(const nxlv::Entry& root) {
    return std::ranges::any_of(root.properties, is_level_key, &Property::key) ||
           std::ranges::any_of(root.sections, [](const nxlv::Entry& entry) { return is_level_key('$' + entry.name); });
}

}  // namespace

bool is_nxlv(std::string_view bytes) {
    std::string storage;
    std::string_view text = plain_text(bytes.substr(0, 4096), storage);
    int known = 0;
    while (!text.empty())
        known += is_level_key(nxlv::take_line(text).key) ? 1 : 0;
    return known >= 3;
}

Scene read_nxlv(const File& file, Context& context) {
    nxlv::Document document = nxlv::parse(file.bytes, file.id);
    const nxlv::Entry& root = document.root;
    if (root.sections.empty() && trimmed(root.layout.lines).empty())
        throw Error(root.origin, "empty-file", "the file is empty");
    check_entry(root, context);
    if (!has_level_key(root))
        context.warn(root.origin, "not-a-level", "nothing here is a key or section of a level; read as an empty one");
    if (nxlv::has_obsolete_syntax(document))
        context.note(root.origin, "obsolete-syntax",
                     "the level has no $ sections, so today's NeoLemmix cannot read it");

    const auto dialect = dialect_named(context.text("nxlv.read_as")).value_or(nxlv::detect_dialect(document));
    return to_scene(std::move(document), dialect);
}

}  // namespace levelc::lemmings
