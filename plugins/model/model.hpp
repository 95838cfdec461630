// A level as model formats hold it: named objects, each with a batch of triangles for every paint that it uses.
#pragma once

#include <levelc/plugin.hpp>

#include <string>
#include <vector>

namespace levelc::model {

struct Texture {
    std::string name{};
    std::string png{};
};

struct Paint {
    std::string name{};
    Index texture = none;
    Color color{};  // multiplies the texture
    Look look = Look::opaque;
};

struct Vertex {
    Vec3 position{}, normal{};  // in the Scene's space
    Vec2 uv{};                  // in repeats; v grows down the image
    Color color{};
};

struct Batch {
    Index paint = 0;
    std::vector<Vertex> vertices{};  // not shared between polygons
    std::vector<Index> indices{};    // three for each triangle
};

struct Object {
    std::string name{};
    Index entity = none;           // none for a debug mesh
    std::vector<Batch> batches{};  // never empty
};

/// Holds only what its triangles use. Names are the user's bytes, and may repeat.
struct Model {
    std::vector<Texture> textures{};
    std::vector<Paint> paints{};
    std::vector<Object> objects{};  // in the order of the entities, then the debug meshes
    bool colored = false;           // the vertices' colours mean something
};

/// Asks for what the option `debug.color` calls for.
void adjust_needs(Needs& needs, const Scene& scene, Context& context);

/// Takes a Scene with triangles and images.
Model model_of(const Scene& scene, Context& context);

/// A layer's or group's own name; otherwise the class, then the `targetname` or the entity's number.
std::string label_of(const Scene& scene, Index entity);

/// A point or direction of a Scene whose up axis is `up`, in a world where it is Y.
constexpr Vec3 with_y_up(const Vec3& v, UpAxis up) { return up == UpAxis::y ? v : Vec3{v.x, v.z, -v.y}; }

}  // namespace levelc::model
