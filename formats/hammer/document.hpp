// What Worldcraft, Hammer and J.A.C.K. save. Their three formats differ in bytes, but hold the same things.
#pragma once

#include "formats/map/document.hpp"

#include <cstdint>
#include <set>
#include <string>
#include <vector>

namespace levelc::hammer {

/// The editor's number for a group or a visgroup. 0 stands for none, and so does a number that nothing has.
using Id = std::int64_t;

/// How the mapper has filed an object.
struct Membership {
    Id group = 0;
    std::vector<Id> visgroups{};
    bool hidden = false;  // by itself; its group or a visgroup may hide it too
};

struct Visgroup {
    Id id = 0;
    std::string name{};
    bool visible = true;
    SourcePos origin{};
};

struct Group {
    Id id = 0;
    Membership membership{};
    SourcePos origin{};
};

struct Face {
    BrushFace side{};             // its points count only if it has no corners
    std::vector<Vec3> corners{};  // clockwise seen from outside; a .vmf has none
};

/// A square grid of points that is laid over a face of four corners, and then moved.
struct Displacement {
    Index face = 0;             // of its solid
    std::size_t cells = 0;      // along each side
    Vec3 start{};               // near the corner that has the first point
    double elevation = 0;       // moves every point along the face's normal
    std::vector<Vec3> moves{};  // row by row; the rows follow each other towards the next corner clockwise
    bool collides = true;
    SourcePos origin{};
};

struct Solid {
    std::vector<Face> faces{};
    std::vector<Displacement> displacements{};
    std::vector<map::Patch> patches{};  // in place of the faces
    Index object = 0;                   // its owner
    Membership membership{};
    SourcePos origin{};
};

struct Object {
    Entity entity{};                  // its class, its keys and its place in the file
    std::vector<Property> outputs{};  // Source's; one name may come many times
    Membership membership{};
};

struct PathNode {
    std::string name{};  // empty to have one made from the path's
    Vec3 position{};
    std::vector<Property> properties{};
    SourcePos origin{};
};

enum class Course : std::uint8_t { one_way, circle, there_and_back };

struct Path {
    std::string name{}, class_name{};
    Course course = Course::one_way;
    std::vector<PathNode> nodes{};
};

/// What a file may have that no Scene has a place for.
enum class Extra : std::uint8_t {
    cameras,
    cordon,
    background_images,
    nested_visgroups,
    several_visgroups,
    lightmap_scales,
    smoothing_groups,
    blends,
};

enum class Editor : std::uint8_t {
    worldcraft,  // before 2.0, when it knew only id's games
    hammer,      // up to 3.5
    jack,
    source_hammer,
};

struct Document {
    Editor editor = Editor::hammer;
    std::vector<Object> objects{};  // the first is the world
    std::vector<Solid> solids{};
    std::vector<Material> materials{};
    std::vector<Visgroup> visgroups{};
    std::vector<Group> groups{};
    std::vector<Path> paths{};
    std::set<Extra> extras{};
};

}  // namespace levelc::hammer
