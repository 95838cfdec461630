// Small Unreal levels written as text, and questions to ask of the Scenes that they become.
#pragma once

#include "framework/game/options.hpp"
#include "plugins/unreal/port/options.hpp"
#include "plugins/unreal/t3d/reader.hpp"
#include "tests/support/fake_context.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>
#include <levelc/geometry/polyhedron.hpp>
#include <levelc/geometry/projection.hpp>

namespace levelc::test {

using Outline = std::vector<Vec3>;

/// The faces of a prism over an outline that runs counter-clockwise in X and Y: its sides, then top and bottom.
inline std::vector<Outline> prism(const std::vector<Vec2>& outline, double bottom, double top) {
    std::vector<Outline> faces;
    Outline upper, lower;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i], b = outline[(i + 1) % outline.size()];
        faces.push_back({{a.x, a.y, bottom}, {b.x, b.y, bottom}, {b.x, b.y, top}, {a.x, a.y, top}});
        upper.push_back({a.x, a.y, top});
        lower.insert(lower.begin(), {a.x, a.y, bottom});
    }
    faces.push_back(upper);
    faces.push_back(lower);
    return faces;
}

inline std::vector<Outline> cuboid(const Vec3& min, const Vec3& max) {
    return prism({{min.x, min.y}, {max.x, min.y}, {max.x, max.y}, {min.x, max.y}}, min.z, max.z);
}

/// Every polygon has the mapping of `texel_in_brush`, whose axes lie in none of a cuboid's faces.
inline std::string poly_list(const std::vector<Outline>& faces, std::string_view attributes) {
    std::string text = "Begin PolyList\n";
    for (const Outline& face : faces) {
        append(text, "Begin Polygon ", attributes,
               "\nOrigin 8,4,2\nTextureU 1,2,0.5\nTextureV -0.5,1,3\nPan U=5 V=-7\n");
        for (const Vec3& v : face)
            append(text, "Vertex ", v.x, ',', v.y, ',', v.z, '\n');
        text += "End Polygon\n";
    }
    return text + "End PolyList\n";
}

inline Vec2 texel_in_brush(const Vec3& point) {
    const Vec3 from_origin = point - Vec3{8, 4, 2};
    return {dot(from_origin, {1, 2, 0.5}) + 5, dot(from_origin, {-0.5, 1, 3}) - 7};
}

inline std::string actor(std::string_view class_name, std::string_view body) {
    return concat("Begin Actor Class=", class_name, " Name=", class_name, "0\n", body, "\nEnd Actor\n");
}

inline std::string brush_actor(std::string_view class_name, const std::vector<Outline>& faces, std::string_view texture,
                               std::string_view properties) {
    return actor(class_name,
                 concat(properties, "\nBegin Brush\n", poly_list(faces, concat("Texture=", texture)), "End Brush"));
}

inline std::string subtract(const std::vector<Outline>& faces, std::string_view texture,
                            std::string_view properties = "") {
    return brush_actor("Brush", faces, texture, concat("CsgOper=CSG_Subtract\n", properties));
}

inline std::string add(const std::vector<Outline>& faces, std::string_view texture, std::string_view properties = "") {
    return brush_actor("Brush", faces, texture, concat("CsgOper=CSG_Add\n", properties));
}

inline std::string room() { return subtract(cuboid({-256, -256, 0}, {256, 256, 256}), "Wall"); }

inline std::string mover(std::string_view properties, std::string_view class_name = "Mover") {
    return brush_actor(class_name, cuboid({0, 0, 0}, {64, 8, 128}), "Door", properties);
}

/// A Scene with its brushes built. Its questions take points in Unreal's space.
struct Converted {
    explicit Converted(Scene read) : scene(std::move(read)) {
        for (const Brush& brush : scene.brushes) {
            std::vector<Plane> planes;
            planes.reserve(brush.faces.size());
            for (const BrushFace& face : brush.faces)
                planes.push_back(geometry::plane_through(face.points).value());
            geometry::build_polyhedron(planes, solids.emplace_back());
        }
    }

    /// The class of each entity that has a brush around the point.
    std::vector<std::string> owners_at(const Vec3& p) const {
        std::vector<std::string> owners;
        for (std::size_t i = 0; i < solids.size(); ++i)
            if (geometry::contains(solids[i], {p.x, -p.y, p.z}))
                owners.push_back(scene.entities[scene.brushes[i].entity].class_name);
        return owners;
    }

    bool is_solid(const Vec3& point) const { return !owners_at(point).empty(); }

    /// Those that the point lies on and that face the given way.
    std::vector<const BrushFace*> faces_at(const Vec3& p, const Vec3& facing) const {
        const Vec3 point{p.x, -p.y, p.z}, normal{facing.x, -facing.y, facing.z};
        std::vector<const BrushFace*> faces;
        for (std::size_t i = 0; i < solids.size(); ++i)
            if (geometry::contains(solids[i], point, 0.05))
                for (const geometry::Facet& facet : solids[i].facets)
                    if (dot(facet.plane.normal, normal) > 0.9999 && height_above(facet.plane, point) > -0.05)
                        faces.push_back(&scene.brushes[i].faces[facet.tag]);
        return faces;
    }

    std::vector<std::string> textures_at(const Vec3& point, const Vec3& facing) const {
        std::vector<std::string> names;
        for (const BrushFace* face : faces_at(point, facing))
            names.push_back(scene.materials[face->material].name);
        return names;
    }

    const Entity& entity(std::string_view class_name) const {
        return scene.entities.at(std::ranges::find(scene.entities, class_name, &Entity::class_name) -
                                 scene.entities.begin());
    }

    std::size_t count(std::string_view class_name) const {
        return static_cast<std::size_t>(std::ranges::count(scene.entities, class_name, &Entity::class_name));
    }

    /// The values of some keys, as "a|b", for each entity of a class, as "a|b, c|d".
    std::string keys(std::string_view class_name, std::string_view names) const {
        std::string text;
        for (const Entity& each : scene.entities) {
            if (each.class_name != class_name)
                continue;
            text += text.empty() ? "" : ", ";
            for (const std::string_view key : split(names))
                append(text, text_of(each, key), '|');
            text.pop_back();
        }
        return text;
    }

    Scene scene;
    std::vector<geometry::Polyhedron> solids;
};

inline Converted convert_t3d(const std::string& text, FakeContext& context) {
    context.declare(game::rule_keys());
    return Converted(t3d::read_scene(context.add_file("level.t3d", text), context));
}

inline Converted convert_t3d(const std::string& text) {
    FakeContext context(unreal::options);
    return convert_t3d(text, context);
}

}  // namespace levelc::test
