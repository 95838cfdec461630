// A level as model formats hold it: named objects, each with a batch of triangles for every paint that it uses.
#pragma once

#include <levelc/image.hpp>
#include <levelc/plugin.hpp>

#include <span>
#include <string>
#include <vector>

namespace levelc::model {

struct Texture {
    std::string name{};
    std::string png{};                     // empty under Grouping::shared_images
    std::shared_ptr<const Image> image{};  // it has a file, and may lack pixels; see <levelc/image.hpp>
};

struct Paint {
    std::string name{};
    Index texture = none;
    Color color{};  // multiplies the texture
    Look look = Look::opaque;
    bool uses_alpha = false;              // the texture's alpha counts
    Contents contents = Contents::solid;  // of what lies behind it; clip or trigger for a face that is not drawn
    bool unlit = false;                   // as Material::unlit
    Index material = none;                // of the Scene; none for a debug colour
    Index lightmap = none;                // of the Scene's light, where that has lightmaps
};

/// A polygon of the Scene.
struct Face {
    const Polygon* polygon = nullptr;
    std::span<const Triangle> triangles{};
    std::size_t first_normal = 0;  // in Model::normals
    Vec2 repeat{};                 // the texels in one repeat of its image
};

struct Batch {
    Index paint = 0;
    std::vector<Face> faces{};
    std::size_t corner_count = 0, triangle_count = 0;
};

struct Object {
    std::string name{};
    Index entity = none;           // none for a debug mesh or a shape
    std::vector<Batch> batches{};  // empty only in a shape that is not shown
};

/// Points into a Scene, and holds only what the triangles use. Names are the user's bytes, and may repeat.
struct Model {
    std::vector<Texture> textures{};
    std::vector<Paint> paints{};
    std::vector<Object> objects{};  // in the order of the entities, then the debug meshes
    std::vector<Vec3> normals{};
    bool colored = false;          // the vertices' colours mean something
    std::vector<Object> shapes{};  // one for each of Scene::models
};

struct Vertex {
    Vec3 position{}, normal{};  // in the Scene's space
    Vec2 uv{};                  // in repeats; v grows down the image
    Color color{};
    std::size_t corner = 0;  // its place in Model::normals, and in any other list with an entry for each corner
};

/// Calls `add_vertex(Vertex)` for each corner of each face, and `add_index` three times for each triangle, with what
/// the former returned for its corners.
template <class AddVertex, class AddIndex>
void for_each_corner(const Model& model, const Batch& batch, const AddVertex& add_vertex, const AddIndex& add_index) {
    std::vector<decltype(add_vertex(Vertex{}))> indices;
    for (const auto& [polygon, triangles, first_normal, repeat] : batch.faces) {
        indices.clear();
        for (const Corner& corner : polygon->corners)
            indices.push_back(add_vertex(Vertex{corner.position,
                                                model.normals[first_normal + indices.size()],
                                                {corner.texel.x / repeat.x, corner.texel.y / repeat.y},
                                                corner.color,
                                                first_normal + indices.size()}));
        for (const Triangle& triangle : triangles)
            for (const Index corner : triangle.corners)
                add_index(indices[corner]);
    }
}

/// Asks for what the option `debug.color` calls for.
void adjust_needs(Needs& needs, const Scene& scene, Context& context);

/// Which objects there are. By default each entity with faces is one, and so is each prop.
struct Grouping {
    bool merge_static = false;   // layers, groups and details go into the world's object
    bool drawn_only = false;     // no tool faces or triggers, even where the profile keeps them
    bool shared_props = false;   // as Needs::shared_props: the props' models are shapes
    bool moving_models = false;  // so are those of Record::model
    bool shared_images = false;  // the writer takes each texture's file from its image, which spares a copy
};

/// Takes a Scene with triangles and images.
Model model_of(const Scene& scene, Context& context, const Grouping& grouping = {});

/// A layer's or group's own name; otherwise the class, then the `targetname` or the entity's number.
std::string label_of(const Scene& scene, Index entity);

/// A point or direction of a Scene whose up axis is `up`, in a world where it is Y.
constexpr Vec3 with_y_up(const Vec3& v, UpAxis up) { return up == UpAxis::y ? v : Vec3{v.x, v.z, -v.y}; }

}  // namespace levelc::model
