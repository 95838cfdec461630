// Small files as the editors save them, and a host to read them with.
#pragma once

#include "formats/jmf/jmf.hpp"
#include "formats/rmf/rmf.hpp"
#include "formats/vmf/vmf.hpp"
#include "plugins/quake/hammer/reader.hpp"
#include "plugins/quake/map/options.hpp"
#include "plugins/quake/map/reader.hpp"
#include "plugins/quake/map/writer.hpp"
#include "tests/support/fake_context.hpp"

#include <gmock/gmock.h>
#include <levelc/bytes.hpp>
#include <levelc/entity.hpp>

namespace levelc::test {

struct HammerHost : FakeContext {
    HammerHost() : FakeContext(map::options) {}

    Scene read(const std::string& bytes) {
        const auto parse = rmf::is_rmf(bytes) ? rmf::read : jmf::is_jmf(bytes) ? jmf::read : vmf::read;
        return hammer::scene_of(parse(bytes, add_file("level", bytes).id), *this);
    }
    Scene through_map(const std::string& bytes) {
        map::write_valve(read(bytes), *this);
        return map::read_level(add_file("level.map", std::exchange(output, {})), *this);
    }
};

using Keys = std::vector<std::pair<std::string, std::string>>;
using Shape = std::vector<std::vector<Vec3>>;  // the faces, clockwise seen from outside

/// Corner i of a box lies high on x, y and z as the bits 1, 2 and 4 of i say. The top comes first.
inline Shape box_of(const std::array<Vec3, 8>& c) {
    return {{c[4], c[6], c[7], c[5]}, {c[0], c[1], c[3], c[2]}, {c[0], c[2], c[6], c[4]},
            {c[1], c[5], c[7], c[3]}, {c[0], c[4], c[5], c[1]}, {c[2], c[3], c[7], c[6]}};
}

inline std::array<Vec3, 8> box_corners(const Vec3& min = {}, const Vec3& max = {64, 64, 64}) {
    std::array<Vec3, 8> corners;
    for (std::size_t i = 0; i < corners.size(); ++i)
        for (std::size_t axis = 0; axis < 3; ++axis)
            corners[i][axis] = (i >> axis & 1U) != 0 ? max[axis] : min[axis];
    return corners;
}

inline Shape cube() { return box_of(box_corners()); }

template <class Number>
std::string packed(std::initializer_list<double> numbers) {
    std::string bytes;
    for (const double number : numbers)
        put<Number>(bytes, static_cast<Number>(number));
    return bytes;
}
template <class... Numbers>
std::string ints(Numbers... numbers) {
    return packed<std::int32_t>({static_cast<double>(numbers)...});
}
inline std::string floats(std::initializer_list<double> numbers) { return packed<float>(numbers); }
inline std::string point_bytes(const Vec3& point) { return floats({point.x, point.y, point.z}); }
inline std::string zeros(std::size_t count) { return std::string(count, '\0'); }  // NOLINT(*-braced-init-list)
/// With old memory after the text, as the editors leave it.
inline std::string field(const std::string& text, std::size_t size) {
    return text + '\0' + std::string(size - text.size() - 1, '?');
}

inline std::string counted_list(const std::vector<std::string>& records) {
    std::string bytes = ints(records.size());
    for (const std::string& record : records)
        bytes += record;
    return bytes;
}

/// Every face has the offsets 8 and 16, no rotation, and the scales 0.1 and 2.
struct Rmf {
    int version = 22;  // in tenths
    std::vector<std::string> visgroups{}, paths{};
    std::string texture = "wall";

    static std::string text(const std::string& value) { return static_cast<char>(value.size() + 1) + value + '\0'; }
    static std::string properties(const Keys& keys) {
        std::string bytes = ints(keys.size());
        for (const auto& [key, value] : keys)
            bytes += text(key) + text(value);
        return bytes;
    }

    void add_visgroup(const std::string& name, int id, bool visible) {
        visgroups.push_back(
            field(name, 128) + "rgba" +
            (version > 9 ? ints(id, visible) : packed<std::uint8_t>({id * 1.0, visible ? 1.0 : 0.0, 0, 0})));
    }
    void add_path(int direction, const std::vector<std::string>& node_names) {
        std::string path = field("lift", 128) + field("path_corner", 128) + ints(direction, node_names.size());
        for (double z = 0; const std::string& name : node_names)
            path += point_bytes({0, 0, z += 10}) + ints(7) + field(name, 128) + properties({{"wait", "2"}});
        paths.push_back(path);
    }

    std::string head(const std::string& type, int visgroup, const std::vector<std::string>& children) const {
        return text(type) + (version > 9 ? ints(visgroup) : ints(8, visgroup, 0)) + "rgb" + counted_list(children);
    }
    std::string keys_of(const std::string& class_name, const Keys& keys, int angle, int spawnflags) const {
        return text(class_name) + ints(angle, spawnflags) + properties(keys) + zeros(version >= 16 ? 12 : 0);
    }
    std::string solid(const Shape& shape = cube(), int visgroup = 0) const {
        std::string bytes = head("CMapSolid", visgroup, {}) + ints(shape.size());
        for (const std::vector<Vec3>& face : shape) {
            bytes += field(texture, version == 8 ? 16 : version < 18 ? 40 : 260);
            bytes += version == 22 ? floats({1, 0, 1, 8, 0, -1, 2, 16, 0, 0.1, 2}) : floats({0, 8, 16, 0.1, 2});
            bytes += zeros(version > 9 ? 4 : 0) + (version >= 18 ? ints(1, 32, 300) : "") + ints(face.size());
            for (const Vec3& corner : face)
                bytes += point_bytes(corner);
            bytes += point_bytes(face[0]) + point_bytes(face[1]) + point_bytes(face[2]);
        }
        return bytes;
    }
    std::string entity(const std::string& class_name, const Keys& keys = {},
                       const std::vector<std::string>& solids = {}, int visgroup = 0) const {
        return head("CMapEntity", visgroup, solids) + keys_of(class_name, keys, version < 22 ? 90 : 0, 5) + zeros(2) +
               point_bytes({1.5, 0.1, -3}) + zeros(4);
    }
    std::string group(const std::vector<std::string>& members, int visgroup = 0) const {
        return head("CMapGroup", visgroup, members);
    }
    std::string file(const std::vector<std::string>& objects) const {
        const std::string world = head("CMapWorld", 0, objects) + keys_of("worldspawn", {{"message", "Hall"}}, 0, 0);
        return floats({version / 10.0}) + "RMF" +
               (version > 9 ? counted_list(visgroups) + world + counted_list(paths) : world + counted_list(visgroups));
    }
};

struct Jmf {
    int version = 122;
    std::vector<std::string> groups{}, visgroups{}, paths{};
    std::string texture = "wall";

    static std::string text(const std::string& value) { return ints(value.size()) + value; }
    static std::string properties(const Keys& keys) {
        std::string bytes = ints(keys.size());
        for (const auto& [key, value] : keys)
            bytes += text(key) + text(value);
        return bytes;
    }

    void add_group(int id, int parent) { groups.push_back(ints(id, parent, 0, 1) + "rgba"); }
    void add_visgroup(const std::string& name, int id, bool visible) {
        visgroups.push_back(text(name) + ints(id) + "rgba" + static_cast<char>(visible));
    }
    void add_path() {
        const std::string node = point_bytes({0, 45, 0}) + ints(2) + "rgba" + properties({});
        paths.push_back(text("path_track") + text("rail") + ints(0, 0) + "rgba" +
                        counted_list({ints(-1) + text("bell") + point_bytes({1, 2, 3}) + node,
                                      ints(-1) + ints(-1) + point_bytes({4, 5, 6}) + node}));
    }

    std::string texturing() const {
        return floats({1, 0, 1, 8, 0, -1, 2, 16, 0.1, 2, 0}) + ints(1, 0, 0, 0, 0) + field(texture, 64);
    }
    std::string solid(const Shape& shape = cube(), int group = 0, const std::vector<std::string>& in_visgroups = {},
                      int flags = 0) const {
        std::string bytes = ints(0, flags, group, group) + "rgba" + counted_list(in_visgroups) + ints(shape.size());
        for (const std::vector<Vec3>& face : shape) {
            bytes += ints(0, face.size()) + texturing() + zeros(20);
            for (std::size_t i = face.size(); i-- > 0;)
                bytes += point_bytes(face[i]) + zeros(12);
        }
        return bytes;
    }
    /// A flat square of 64 units at z = 0, whose saved normals are `normal`.
    std::string patch(const Vec3& normal) const {
        std::string bytes = ints(1, 0, 0, 0) + "rgba" + ints(0, 0, 3, 3) + texturing() + ints(0);
        for (int i = 0; i < 32; ++i)
            for (int j = 0; j < 32; ++j)
                bytes += point_bytes({32.0 * i, 32.0 * j, 0}) + point_bytes(normal) + floats({i / 2.0, j / 2.0, 0});
        return bytes;
    }
    static std::string entity(const std::string& class_name, const Keys& keys = {},
                              const std::vector<std::string>& solids = {}) {
        std::string bytes = text(class_name) + point_bytes({1.5, 0.1, -3}) + ints(0, 0, 0) + "rgba";
        for (int i = 0; i < 13; ++i)
            bytes += text("model");
        return bytes + zeros(80) + properties(keys) + ints(0) + counted_list(solids);
    }
    std::string file(const std::vector<std::string>& solids, const std::string& entities = {}) const {
        const std::string background = version == 122 ? text("") + zeros(32) : "";
        return "JHMF" + ints(version) + counted_list({text("c:\\hall.map")}) + background + background + background +
               counted_list(groups) + counted_list(visgroups) + zeros(24) + ints(0) + counted_list(paths) +
               entity("worldspawn", {{"message", "Hall"}}, solids) + entities;
    }
};

inline std::string block(const std::string& name, const Keys& keys, const std::string& blocks = {}) {
    std::string text = name + "\n{\n";
    for (const auto& [key, value] : keys)
        append(text, '"', key, "\" \"", value, "\"\n");
    return text + blocks + "}\n";
}

/// `in_first_side` and `in_solid` are further blocks.
inline std::string vmf_solid(const Shape& shape = cube(), const std::string& in_solid = {},
                             std::string in_first_side = {}, const std::string& material = "brick/wall") {
    std::string sides;
    for (const std::vector<Vec3>& face : shape)
        sides += block("side",
                       {{"plane", concat('(', to_text(face[0]), ") (", to_text(face[1]), ") (", to_text(face[2]), ')')},
                        {"material", material},
                        {"uaxis", "[1 0 1 8] 0.1"},
                        {"vaxis", "[0 -1 2 16] 2"},
                        {"lightmapscale", "16"}},
                       std::exchange(in_first_side, {}));
    return block("solid", {}, sides + in_solid);
}

inline std::string vmf_file(const std::string& in_world, const std::string& after_world = {}) {
    return block("versioninfo", {{"formatversion", "100"}}) +
           block("world", {{"classname", "worldspawn"}, {"message", "Hall"}}, in_world) + after_world;
}

/// Three points a side. The second point of the first row rises by 10, and the middle one moves 4 along x.
inline std::string bump(const std::string& start = "[0 0 64]", Keys keys = {}) {
    keys.insert(keys.begin(), {{"power", "1"}, {"startposition", start}});
    return block("dispinfo", keys,
                 block("normals", {{"row0", "0 0 0 0 0 1 0 0 0"}}) + block("distances", {{"row0", "0 10 0"}}) +
                     block("offsets", {{"row1", "0 0 0 4 0 0 0 0 0"}}));
}

/// One file of each format, with something of everything. The fuzzers start from these.
inline std::map<std::string, std::string> sample_files() {
    Rmf old{.version = 9}, rmf;
    old.add_visgroup("Roof", 1, false);
    rmf.add_visgroup("Roof", 1, false);
    rmf.add_path(2, {"", "top", ""});
    Jmf jmf;
    jmf.add_group(1, 0);
    jmf.add_visgroup("Roof", 1, false);
    jmf.add_path();
    const std::string editor = block("editor", {{"groupid", "1"}, {"visgroupid", "1"}});
    const std::string door = block("entity", {{"classname", "func_door"}, {"origin", "0 0 0"}},
                                   block("connections", {{"OnOpen", "bell,Play,,0,-1"}}) + vmf_solid());
    return {
        {"old.rmf", old.file({old.group({old.solid()}, 1), old.entity("light")})},
        {"hall.rmf", rmf.file({rmf.group({rmf.solid()}, 1), rmf.entity("func_door", {{"lip", "4"}}, {rmf.solid()})})},
        {"hall.jmf", jmf.file({jmf.solid(cube(), 1, {ints(1)})}, Jmf::entity("light", {{"style", "1"}}))},
        {"hall.vmf", vmf_file(vmf_solid(cube(), editor, bump()) + block("group", {{"id", "1"}}),
                              block("visgroups", {}, block("visgroup", {{"name", "Roof"}, {"visgroupid", "1"}})) +
                                  block("hidden", {}, door))}};
}

}  // namespace levelc::test
