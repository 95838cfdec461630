// Small Unreal 1 packages, written from the format's description.
#pragma once

#include <levelc/bytes.hpp>
#include <levelc/vec.hpp>

#include <vector>

namespace levelc::test {

class PackageWriter {
public:
    std::uint16_t version = 69;

    void restart() {
        names_ = {"Core"};
        imports_ = exports_ = bodies_ = "";
        import_count_ = export_count_ = 0;
    }

    std::string finish() {
        std::string names;
        for (const std::string& each : names_)
            append(names, text(each), number<std::uint32_t>(0));
        const auto table = [](std::size_t count, std::size_t offset) {
            return number(static_cast<std::uint32_t>(count)) + number(static_cast<std::uint32_t>(offset));
        };
        const std::size_t tables = header_size + bodies_.size();
        return concat("\xC1\x83\x2A\x9E", number(version), std::string(6, '\0'), table(names_.size(), tables),
                      table(export_count_, tables + names.size()),
                      table(import_count_, tables + names.size() + exports_.size()), bodies_, names, exports_,
                      imports_);
    }

    template <class Number>
    static std::string number(Number value) {
        std::string bytes;
        put<Number>(bytes, value);
        return bytes;
    }
    static std::string real(double value) { return number(static_cast<float>(value)); }
    static std::string vec(const Vec3& v) { return real(v.x) + real(v.y) + real(v.z); }
    static std::string counts(std::int32_t count) { return number(count) + number(count); }
    static std::string pan() { return number<std::int16_t>(5) + number<std::int16_t>(-7); }

    static std::string compact(std::int64_t value) {
        std::int64_t rest = std::abs(value) >> 6;
        std::string bytes(
            1, static_cast<char>((std::abs(value) & 0x3F) | (value < 0 ? 0x80 : 0) | (rest != 0 ? 0x40 : 0)));
        for (; rest != 0; rest >>= 7)
            bytes += static_cast<char>((rest & 0x7F) | (rest > 0x7F ? 0x80 : 0));
        return bytes;
    }

    std::string text(std::string_view word) const {
        return concat(version >= 64 ? compact(std::ssize(word) + 1) : "", word, '\0');
    }

    std::string name(const std::string& word) {
        if (std::ranges::find(names_, word) == names_.end())
            names_.push_back(word);
        return compact(std::ranges::find(names_, word) - names_.begin());
    }

    int import(const std::string& class_name, std::int32_t outer, const std::string& object) {
        append(imports_, name("Core"), name(class_name), number(outer), name(object));
        return -++import_count_;
    }

    int add_export(const std::string& class_name, const std::string& object, const std::string& body,
                   std::int32_t outer = 0) {
        append(exports_, compact(import("Class", 0, class_name)), compact(0), number(outer), name(object),
               number<std::uint32_t>(0), compact(std::ssize(body)),
               compact(std::ssize(bodies_) + std::int64_t{header_size}));
        bodies_ += body;
        return ++export_count_;
    }

    std::string link(const std::string& key, int object) { return concat(name(key), '\x05', compact(object)); }
    std::string set_flag(const std::string& key) { return concat(name(key), '\xD3', '\0'); }

    /// Colour n is n, 2n, 3n.
    int add_palette(const std::string& object, int colors) {
        std::string body = name("None") + compact(colors);
        for (int n = 0; n < colors; ++n)
            append(body, static_cast<char>(n), static_cast<char>(2 * n), static_cast<char>(3 * n), '\0');
        return add_export("Palette", object, body);
    }

    std::string texture(const std::string& properties, std::string_view pixels, std::int32_t width,
                        std::int32_t height) {
        return concat(properties, name("None"), '\1', version >= 63 ? number<std::int32_t>(0) : "",
                      compact(std::ssize(pixels)), pixels, number(width), number(height), std::string(2, '\0'));
    }

private:
    static constexpr std::size_t header_size = 36;

    std::vector<std::string> names_;
    std::string imports_, exports_, bodies_;
    int import_count_ = 0, export_count_ = 0;
};

/// A room of 512 units a side around the origin, as a source brush and as a BSP of six nodes, and a light at 1 2 3.
/// The walls have the texture Castle.Walls.Brick, with U along X + Z, V along Y + Z, and a pan of 5 and -7.
class RoomPackage : public PackageWriter {
public:
    std::int32_t last_front_child = -1, point_count = 24;
    std::uint32_t ceiling_flags = 0;  // of its surface
    char ceiling_node_flags = 0;      // 1 keeps it from bounding solid
    std::int64_t vertex_side = -1;    // which nothing reads
    bool has_leftover_node = false;   // a copy of the first, which nothing leads to
    std::string lamp_class = "Light";

    std::string bytes() {
        restart();
        const int texture = import("Texture", import("Package", import("Package", 0, "Castle"), "Walls"), "Brick");

        const int brush_model = add_model("Model0", add_export("Polys", "Polys0", polys(texture)), 0);
        const int brush =
            add_export("Brush", "Brush0",
                       concat(name("CsgOper"), "\x01\x02", name("Brush"), '\x05', compact(brush_model), name("None")));
        const int light =
            add_export(lamp_class, "Light0",
                       concat(name("Location"), '\x3A', name("Vector"), vec({1, 2, 3}), name("bHidden"), '\xD3', '\0',
                              name("Paths"), "\xA2\x81\x02", number<std::int32_t>(9), name("None")));
        const int world = add_model("Model1", 0, texture);
        add_export("Level", "MyLevel",
                   concat(name("None"), counts(3), compact(brush), compact(0), compact(light), text("unreal"), text(""),
                          text("Room"), text(""), compact(0), counts(0), compact(world)));

        return finish();
    }

private:
    static Vec3 outward(int side) {
        Vec3 normal;
        normal[side / 2] = side % 2 == 0 ? -1 : 1;
        return normal;
    }

    /// Wound about `sign` times the outward normal.
    static std::string corners(int side, double sign) {
        const Vec3 n = outward(side), a{n.z, n.x, n.y}, b = cross(n, a) * sign;
        return vec((n + a + b) * 256) + vec((n - a + b) * 256) + vec((n - a - b) * 256) + vec((n + a - b) * 256);
    }

    std::string polys(int texture) {
        std::string body = name("None") + counts(6);
        for (int side = 0; side < 6; ++side)
            append(body, compact(4), corners(0, -1).substr(0, 12), vec(outward(side)), vec({1, 0, 1}), vec({0, 1, 1}),
                   corners(side, 1), number<std::uint32_t>(0), compact(0), compact(texture), std::string(3, '\0'),
                   pan());
        return body;
    }

    /// With the room's BSP if it is given a texture.
    int add_model(const std::string& object, int polygons, int texture) {
        const std::int32_t sides = texture != 0 ? 6 : 0;
        std::string points, nodes, leftover, surfaces, vertices;
        for (int side = 0; side < sides; ++side) {
            points += corners(side, -1);
            append(nodes, vec(-outward(side)), real(-256), std::string(8, '\0'), side == 5 ? ceiling_node_flags : '\0',
                   compact(4 * side), compact(side), compact(-1), compact(side < 5 ? side + 1 : last_front_child),
                   compact(-1), std::string(3, '\0'), '\1', '\4', counts(-1));
            if (side == 0 && has_leftover_node)
                leftover = nodes;
            append(surfaces, compact(texture), number<std::uint32_t>(side == 5 ? ceiling_flags : 0), compact(0),
                   compact(0), compact(0), compact(1), compact(-1), compact(side), pan(), compact(0));
            for (int corner = 0; corner < 4; ++corner)
                append(vertices, compact(4 * side + corner), compact(vertex_side));
        }
        const auto array = [&](const std::string& class_name, std::int32_t count, const std::string& items) {
            return version >= 62 ? compact(count) + items
                                 : compact(add_export(class_name, class_name, name("None") + counts(count) + items));
        };
        std::string body = name("None") + std::string(version >= 62 ? 41 : 37, '\0');
        body += array("Vectors", 2, vec({1, 0, 1}) + vec({0, 1, 1}));
        body += array("Vectors", sides > 0 ? point_count : 0, points);
        body += array("BspNodes", sides + (leftover.empty() ? 0 : 1), nodes + leftover);
        body += array("BspSurfs", sides, surfaces);
        body += array("Verts", 4 * sides, vertices);
        append(body, version >= 62 ? counts(0) : "", compact(polygons), std::string(6, '\0'), counts(0));
        return add_export("Model", object, body);
    }
};

}  // namespace levelc::test
