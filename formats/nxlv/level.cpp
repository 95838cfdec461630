#include "formats/nxlv/level.hpp"

#include <levelc/text.hpp>

#include "formats/nxlv/fields.hpp"
#include "formats/nxlv/places.hpp"

namespace levelc::nxlv {
namespace {

/// Takes the sections out of an entry.
std::vector<Source> take_sections(Entry& entry) {
    std::vector<Source> sources;
    sources.reserve(entry.sections.size());
    for (Entry& section : std::exchange(entry.sections, {}))
        sources.push_back({std::move(section), static_cast<Index>(sources.size())});
    return sources;
}

template <class Part>
Part part_from(Source source, Part (*read)(const Entry&, Dialect), Dialect dialect) {
    Part part = read(source.entry, dialect);
    part.source = std::move(source);
    return part;
}

Group group_from(Source source, Dialect dialect) {
    Group group = part_from(std::move(source), read_group, dialect);
    Entry& entry = group.source.entry;
    for (Source& inner : take_sections(entry)) {
        if (inner.entry.name == "TERRAIN")
            group.terrain.push_back(part_from(std::move(inner), read_piece, dialect));
        else
            entry.sections.push_back(std::move(inner.entry));
    }
    return group;
}

/// Gathers several lists of sections back into one, each list keeping the places that its members had.
class SectionMerger {
public:
    explicit SectionMerger(Dialects dialects) : dialects_(dialects) {}

    /// `name` is for new entries, and for all of them in another dialect.
    template <class Part>
    void add(std::vector<Part>& parts, std::string_view name) {
        std::vector<Source> sources;
        sources.reserve(parts.size());
        for (Part& part : parts) {
            store(part, dialects_);
            if (part.source.entry.name.empty() || dialects_.from != dialects_.to)
                part.source.entry.name = name;
            sources.push_back(std::move(part.source));
        }
        add(std::move(sources));
    }

    void add(std::vector<Source> sources) {
        std::vector<Index> orders(sources.size());
        std::ranges::transform(sources, orders.begin(), &Source::order);
        orders = assign_places(std::move(orders), none);
        for (std::size_t i = 0; i < sources.size(); ++i)
            merged_.push_back({std::move(sources[i].entry), orders[i]});
    }

    std::vector<Entry> take() {
        std::ranges::stable_sort(merged_, {}, &Source::order);
        std::vector<Entry> entries;
        entries.reserve(merged_.size());
        for (Source& source : merged_)
            entries.push_back(std::move(source.entry));
        return entries;
    }

private:
    Dialects dialects_;
    std::vector<Source> merged_;
};

/// Puts a group's pieces back among whatever other sections it has, which go by their places in the text.
void restore_pieces(Group& group, Dialects dialects) {
    SectionMerger merger(dialects);
    merger.add(group.terrain, "TERRAIN");
    std::vector<Entry>& sections = group.source.entry.sections;
    std::vector<Entry> others = std::exchange(sections, {});
    auto other = others.begin();
    for (Entry& piece : merger.take()) {
        for (; other != others.end() && other->origin.line < piece.origin.line; ++other)
            sections.push_back(std::move(*other));
        sections.push_back(std::move(piece));
    }
    sections.insert(sections.end(), std::move_iterator(other), std::move_iterator(others.end()));
}

bool is_numbered(const Entry& section) {
    std::string_view name = text_of(section, "PIECE");
    if (starts_ignoring_case(name, "terrain_") || starts_ignoring_case(name, "object_"))
        name.remove_prefix(name.find('_') + 1);
    return parse_integer(name).has_value();
}

bool has_worded_flag(const Entry& section) {
    return std::ranges::any_of(section.properties, [](const Property& property) {
        return equal_ignoring_case(property.value, "true") || equal_ignoring_case(property.value, "false");
    });
}

}  // namespace

Dialect detect_dialect(const Document& document) {
    const Entry& root = document.root;
    const auto any_section = [&](auto test) { return std::ranges::any_of(root.sections, test); };
    const bool has_style = find(root, "STYLE") != nullptr;

    bool is_lemmingsjs = any_section([](const Entry& e) { return e.name == "SKILLSET" && find(e, "SKILL"); });
    // Both editors know THEME, but only one has a STYLE for the whole level.
    if (find(root, "THEME") != nullptr)
        is_lemmingsjs = is_lemmingsjs || (has_style && any_section(is_numbered));
    else
        is_lemmingsjs = is_lemmingsjs || has_style || any_section(has_worded_flag) ||
                        any_section([](const Entry& e) { return e.name == "STEEL"; });
    return is_lemmingsjs ? Dialect::lemmingsjs : Dialect::neolemmix;
}

Level interpret(Document document, Dialect dialect) {
    Level level{.dialect = dialect, .encoding = std::move(document.encoding)};
    std::vector<Source> sources = take_sections(document.root);
    const auto is_named = [](std::string_view name) { return [=](const Source& s) { return s.entry.name == name; }; };
    const std::string_view gadget = std::ranges::any_of(sources, is_named("GADGET")) ? "GADGET" : "OBJECT";
    auto skillsets_left = std::ranges::count_if(sources, is_named("SKILLSET"));

    level.header = part_from({std::move(document.root), 0}, read_header, dialect);
    for (Source& source : sources) {
        const std::string name = source.entry.name;
        if (name == "TERRAIN")
            level.terrain.push_back(part_from(std::move(source), read_piece, dialect));
        else if (name == gadget)
            level.gadgets.push_back(part_from(std::move(source), read_piece, dialect));
        else if (name == "TERRAINGROUP")
            level.groups.push_back(group_from(std::move(source), dialect));
        else if (name == "STEEL")
            level.steel.push_back(part_from(std::move(source), read_steel, dialect));
        else if (name == "SKILLSET" && --skillsets_left == 0)
            level.skillset = {read_skills(source.entry, dialect), std::move(source)};
        else
            level.other_sections.push_back(std::move(source));
    }
    return level;
}

Document compose(Level level, Dialect dialect) {
    const Dialects dialects{level.dialect, dialect};
    std::vector<Skillset> skillsets;
    if (!level.skillset.skills.empty() || level.skillset.source.order != none)
        skillsets.push_back(std::move(level.skillset));
    for (Group& group : level.groups)
        restore_pieces(group, dialects);

    SectionMerger merger(dialects);
    merger.add(skillsets, "SKILLSET");
    merger.add(level.gadgets, "GADGET");
    merger.add(level.groups, "TERRAINGROUP");
    merger.add(level.terrain, "TERRAIN");
    merger.add(level.steel, "STEEL");
    merger.add(std::move(level.other_sections));

    store(level.header, dialects);
    Document document{std::move(level.header.source.entry), std::move(level.encoding)};
    document.root.sections = merger.take();
    return document;
}

}  // namespace levelc::nxlv
