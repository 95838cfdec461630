// A NeoLemmix pack is a tree of folders. Each has a levels.nxmi that lists its ranks and its levels in playing order.
#include "plugins/lemmings/levels/load.hpp"
#include "plugins/lemmings/levels/scene.hpp"
#include "plugins/lemmings/nxlv/nxlv.hpp"

namespace levelc::lemmings {
namespace {

constexpr std::size_t max_pack_entries = 10'000, max_rank_depth = 16, max_pack_bytes = 32 << 20;

/// A rank or a level, as the pack names it.
struct Member {
    std::string path{};  // from the folder that lists it
    SourcePos origin{};
    bool is_rank = false;
};

struct PackedLevel {
    std::string path{}, name{};
    SourcePos origin{};
};

bool has_extension(std::string_view path, std::string_view extension) { return lower(path).ends_with(extension); }

/// A pack may have been downloaded, so it names nothing outside its own folder.
Member member_from(const Property& property, bool is_rank) {
    const auto parts = split(property.value, "/\\");
    if (parts.empty() || parts.front().data() != property.value.data() || parts.front().ends_with(':') ||
        std::ranges::count(parts, "..") > 0)
        throw Error(property.origin, "bad-pack", concat(excerpt(property.value), " is not a path inside the pack"));
    std::string path;
    for (const std::string_view part : parts)
        append(path, path.empty() ? "" : "/", part);
    return {std::move(path), property.origin, is_rank};
}

std::vector<Member> members_listed(const File& index) {
    const nxlv::Entry root = nxlv::parse(index.bytes, index.id).root;
    std::vector<Member> members;
    for (const nxlv::Entry& section : root.sections) {
        if (section.name != "GROUP" && section.name != "RANK")
            continue;
        const Property* folder = nxlv::find(section, "FOLDER");
        if (folder == nullptr)
            throw Error(section.origin, "bad-pack", "this rank has no FOLDER");
        members.push_back(member_from(*folder, true));
    }
    for (const Property& property : root.properties)
        if (property.key == "LEVEL")
            members.push_back(member_from(property, false));
    return members;
}

class PackWalk {
public:
    explicit PackWalk(Context& context) : context_(context) {}

    /// Names begin with their place in the list, so that they sort in playing order and cannot collide.
    void add(const std::vector<Member>& members, const std::string& folder, const std::string& prefix,
             std::size_t depth) {
        const std::size_t digits = std::max<std::size_t>(concat(members.size()).size(), 2);
        for (std::size_t place = 0; const Member& member : members) {
            if (++entries_ > max_pack_entries)
                throw Error(member.origin, "limit",
                            concat("the pack lists more than ", max_pack_entries, " levels and ranks"));
            const std::string number = concat(++place);
            const std::string name = concat(prefix, std::string(digits - number.size(), '0'), number, '-',
                                            member.is_rank ? file_name_of(member.path) : stem_of(member.path));
            if (member.is_rank)
                add_rank(concat(folder, member.path, '/'), name + '/', member.origin, depth + 1);
            else
                levels_.push_back({folder + member.path, name, member.origin});
        }
    }

    const std::vector<PackedLevel>& levels() const { return levels_; }

private:
    /// A rank with no list has the levels in its folder, by name.
    void add_rank(const std::string& folder, const std::string& prefix, SourcePos origin, std::size_t depth) {
        if (depth > max_rank_depth)
            throw Error(origin, "limit", concat("ranks are nested more than ", max_rank_depth, " deep"));
        if (const auto index = context_.read_file(concat(folder, pack_index))) {
            add(members_listed(*index), folder, prefix, depth);
            return;
        }
        std::vector<Member> members;
        for (const std::string& name : context_.list_folder(folder))
            if (has_extension(name, ".nxlv") || has_extension(name, ".sxlv"))
                members.push_back({name, origin});
        if (members.empty())
            throw Error(origin, "missing-file", concat("the rank's folder ", folder, " is missing or has no levels"));
        add(members, folder, prefix, depth);
    }

    Context& context_;
    std::vector<PackedLevel> levels_;
    std::size_t entries_ = 0;
};

Scene read_listed_level(const PackedLevel& level, std::size_t& bytes_read, Context& context) {
    const auto file = context.read_file(level.path);
    if (!file)
        throw Error(level.origin, "missing-file", concat("the level ", level.path, " does not exist"));
    bytes_read += file->bytes.size();
    if (bytes_read > max_pack_bytes)
        throw Error(level.origin, "limit", concat("the pack's levels have more than ", max_pack_bytes >> 20U, " MiB"));
    Scene scene =
        has_extension(level.path, ".lvl") ? to_scene(lvl::parse(file->bytes, file->id)) : read_nxlv(*file, context);
    scene.name = level.name;
    return scene;
}

}  // namespace

std::vector<Scene> read_nxlv_pack(const File& file, Context& context) {
    PackWalk walk(context);
    walk.add(members_listed(file), std::string(folder_of(file.path)), "", 0);
    if (walk.levels().empty())
        throw Error({.file = file.id}, "bad-pack",
                    concat("the file lists no LEVEL, nor a $GROUP with one; a pack is read from its ", pack_index));
    std::vector<Scene> scenes;
    std::size_t bytes_read = 0;
    for (const std::size_t index : wanted_levels(walk.levels().size(), file, context))
        scenes.push_back(read_listed_level(walk.levels()[index], bytes_read, context));
    return scenes;
}

}  // namespace levelc::lemmings
