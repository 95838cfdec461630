// The Scene: what readers make and writers take. Plain data with indices; right-handed, Z up, in map units.
// Fields marked "derived" are filled in by the host's passes, so a reader leaves them alone.
#pragma once

#include <levelc/behaviour.hpp>
#include <levelc/definitions.hpp>
#include <levelc/diagnostics.hpp>
#include <levelc/light.hpp>
#include <levelc/vec.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace levelc {

/// Data that only one format understands (spacing, comments, spare bits), carried along under that format's name.
struct Attachment {
    std::string name{};  // "format.what"
    std::string bytes{};
};

struct Property {
    std::string key{}, value{};  // bytes, in no particular encoding
    SourcePos origin{};
};

enum class Role : std::uint8_t {
    object,  // a thing in the game; its brushes may move
    world,   // derived from the class `worldspawn`
    layer,
    group,   // also derived from the class `func_group`
    detail,  // derived from the classes `func_detail*`: static, but seals nothing
};

/// Levels use Quake's keys (`origin`, `angle`, `target`, `light`); entity.hpp reads them.
struct Entity {
    std::string class_name{};            // as written, with any `;N`; not repeated among the properties
    std::vector<Property> properties{};  // in file order
    Index parent = none;                 // its layer, group or section
    Role role = Role::object;
    bool omitted = false;         // left out of exports, itself or through a parent; a world keeps its keys
    std::optional<Vec3> pivot{};  // derived: the centre of its origin brush
    Index record = none;          // derived: into Scene::records; for a folded entity, the world's
    std::vector<Attachment> attachments{};
    SourcePos origin{};
};

struct Image {
    std::uint32_t width = 0, height = 0;
    std::vector<std::uint8_t> rgba{};  // top row first
    std::string png{};                 // the source file, if it is a PNG of exactly these pixels
    std::string jpeg{};                // the source file, in place of the pixels
};

/// An image that no face wears by its own name.
struct NamedImage {
    std::string name{};
    std::shared_ptr<const Image> image{};
};

struct ImageSize {
    std::uint32_t width = 0, height = 0;

    friend bool operator==(const ImageSize&, const ImageSize&) = default;
};

enum class Look : std::uint8_t { opaque, cutout, translucent, sky };

/// What fills a brush.
enum class Contents : std::uint8_t { solid, liquid, clip, trigger, origin, empty };

enum class Liquid : std::uint8_t { water, slime, lava };

/// How a texture makes its faces and brushes behave.
struct Surface {
    bool drawn = true;
    bool hides = true;  // removes what it covers of other brushes
    bool seals = true;  // keeps the outside out
    bool collides = true;
    Look look = Look::opaque;
    Contents contents = Contents::solid;
    Liquid liquid = Liquid::water;  // if the contents are liquid

    friend bool operator==(const Surface&, const Surface&) = default;
};

/// What the profile asks of a writer that must fit images into little memory.
struct ImageStorage {
    std::uint32_t size = 0;  // the longest side at most; 0 leaves it to the writer
    std::string format{};    // empty leaves it to the writer
    double priority = 1;     // multiplies how much the image counts against the others

    friend bool operator==(const ImageStorage&, const ImageStorage&) = default;
};

/// What a renderer with lamps of its own needs beside a material's image, as glTF defines it. Any image may be null.
struct MaterialMaps {
    std::shared_ptr<const Image> normal{}, occlusion{}, emission{};
    std::shared_ptr<const Image> roughness_metallic{};  // in green and blue
    double roughness = 1, metallic = 0;                 // these multiply their images
    Vec3 emission_color{};
};

struct Material {
    std::string name{};
    Surface surface{};                     // tool texture names and the profile's rules override a reader's choice
    std::uint32_t width = 0, height = 0;   // derived: of its image file; 0 when that was not found
    std::shared_ptr<const Image> image{};  // derived under Needs::images: a checker pattern when not found
    SourcePos origin{};                    // its first use
    bool plain_name = false;               // in its game a name means nothing, so only the profile overrides `surface`
    double opacity = 1;                    // of a translucent surface; multiplies the image's alpha
    std::string classed_by{};              // derived: the rule that gave it its surface, in words
    bool two_sided = false;                // the host adds a back to each brush face that has it
    std::string image_name{};              // if not empty, its image is looked up by this first, then by `name`
    ImageStorage storage{};                // derived from the profile's rules
    bool unlit = false;                    // it shows its image as it is, whatever light falls on it
    MaterialMaps maps{};                   // a reader's; under Target::takes_maps, also those beside its image
    std::vector<NamedImage> frames{};      // derived under Target::takes_frames: +0name to +9name, +aname to +jname
    bool layered_sky = false;              // derived under Needs::images: the image has clouds left, and a back right
};

/// texel = dot(point, direction) / scale + offset. The direction may have any length; a scale of 0 counts as 1.
struct TextureAxis {
    Vec3 direction{};
    double offset = 0, scale = 1;

    friend bool operator==(const TextureAxis&, const TextureAxis&) = default;
};

/// A texture mapping in Valve 220's form, which can express every other. `v` grows down the image.
struct Projection {
    TextureAxis u{}, v{};
    double rotation = 0;      // degrees, already part of the axes; kept for editors
    bool in_repeats = false;  // the axes count whole images, not texels

    friend bool operator==(const Projection&, const Projection&) = default;
};

/// Quake 2's three numbers, with their meaning in that game.
struct FaceFlags {
    std::uint32_t contents = 0, surface = 0;
    double value = 0;

    friend bool operator==(const FaceFlags&, const FaceFlags&) = default;
};

struct BrushFace {
    std::array<Vec3, 3> points{};  // on the plane, clockwise seen from outside
    Projection projection{};
    std::optional<FaceFlags> flags{};
    Index material = 0;
    SourcePos origin{};
};

/// The convex space behind all of its faces. Where coplanar faces overlap, the later brush wins.
struct Brush {
    std::vector<BrushFace> faces{};
    Index entity = 0;
    bool meshed = false;  // the reader put its visible surface into Scene::mesh, so it is not drawn again
    SourcePos origin{};
};

struct Corner {
    Vec3 position{};
    Vec2 texel{};
    Color color{};
    Index point = none;  // its place in each frame of its mesh's clips; none if it stays where it is
};

struct Polygon {
    std::vector<Corner> corners{};  // convex, counter-clockwise from the front; some may lie on a straight edge
    Vec3 normal{};                  // of length 1; derived if a reader leaves it zero
    Index material = 0;
    Index entity = 0;          // its owner; after a merge, the earliest
    Index brush = none;        // derived: the brush that it came from
    Index cell = none;         // derived under Needs::cells; none for what moves
    Look look = Look::opaque;  // derived from the material and the face's flags
    bool drawn = true;         // derived: false for a tool face or trigger that the profile keeps
    bool in_repeats = false;   // a reader's texels count whole images; the host converts them
    SourcePos origin{};        // inherited by every piece cut from it
    Index prop = none;         // derived: the placed model that it is part of
    float opacity = 1;         // derived from the material and its entity's keys; below 1 only if translucent
    bool smooth = false;       // part of a curved surface: its normals blend with those of smooth neighbours
    Index lit_face = none;     // derived under Needs::light: into Lighting::faces, corner for corner
    bool collides = false;     // no brush stands behind it, as with a patch, so it gets a hull of its own
    Index whole = none;        // a reader gives one number to the pieces of a face, so that the host joins them
};

struct Triangle {
    Index polygon = 0;
    std::array<Index, 3> corners{};  // into that polygon's corners, counter-clockwise
};

/// A model's movement, as the positions of its points at even steps of time.
struct Clip {
    std::string name{};
    double rate = 10;                         // frames a second
    std::vector<std::vector<Vec3>> frames{};  // at least one
};

struct Mesh {
    std::string name{};
    std::vector<Polygon> polygons{};    // for a writer: in the order of Scene::records
    std::vector<Triangle> triangles{};  // derived under Needs::triangles, in the order of the polygons
    bool colored = false;               // the corners' colours mean something
    bool compiled = false;              // the reader's polygons are final: no pass cuts, merges or reorders them
    std::vector<Clip> clips{};          // of a model; a writer gets those that the profile picks
    std::string class_name{};           // derived: of a model that the game draws, the class that has it
};

/// One copy of a model. A point p of the model stands at position + p.x * axes[0] + p.y * axes[1] + p.z * axes[2].
struct PlacedModel {
    Index entity = 0;
    Index model = 0;  // into Scene::models
    Vec3 position{};
    std::array<Vec3, 3> axes{{{1, 0, 0}, {0, 1, 0}, {0, 0, 1}}};
};

/// A convex volume to collide with.
struct Hull {
    std::vector<Plane> planes{};  // facing out
    std::vector<Vec3> corners{};
    Box bounds{};
    Contents contents = Contents::solid;  // solid, liquid, clip or trigger
    Index entity = 0;
    Index brush = none;  // none for the hull of a polygon
    Liquid liquid = Liquid::water;
    SourcePos origin{};
    std::vector<Index> materials{};  // one for each plane; empty where they are not known
};

/// An entity as an engine gets it. Every writer numbers entities by their place in Scene::records.
struct Record {
    Index entity = 0;
    std::int64_t type = 255;
    Vec3 position{};
    double angle = 0;                       // yaw in degrees; -1 is up and -2 is down
    std::array<std::uint16_t, 2> params{};  // a signed one in two's complement
    std::optional<Diagnostic> unfit{};      // why a parameter is left 0; a writer that stores them must report it
    Index target = none;                    // the record that its `target` key names
    Index first_triangle = 0, triangle_count = 0;
    Box bounds{};        // of its brushes and polygons; empty for a point
    Index model = none;  // into Scene::models: what the game draws wherever this entity is
};

/// A convex region of the static world, and what can be seen from it.
struct Cell {
    Box bounds{};                  // holds all of its polygons
    std::vector<Index> visible{};  // ascending; never leaves out a cell that can be seen
};

/// A node of the tree that finds a point's cell; node 0 is the root.
struct CellNode {
    Plane plane{};
    Index front = none, back = none;  // nodes; both none in a leaf
    Index cell = none;                // of a leaf; none in solid or outside
};

enum class UpAxis : std::uint8_t { z, y };

struct Scene {
    std::string kind = "level";  // which writers can take it: "level", "definitions", or a plugin's own word
    std::string name{};          // tells the Scenes of one pack apart

    std::vector<Entity> entities{};
    std::vector<Material> materials{};
    std::vector<Brush> brushes{};
    Mesh mesh{};                               // a reader's own polygons; under Needs::polygons, all that is kept
    std::vector<Definition> definitions{};     // of entity classes
    std::vector<std::string> image_sources{};  // folders and archives that the file names, as it spells them
    std::vector<Attachment> attachments{};

    // Derived under Needs::polygons.
    Index texture_count = 0;  // the first materials are the engine's textures, in its order; the mesh uses no other
    std::vector<Record> records{};
    std::vector<Mesh> debug_meshes{};  // "tools" and "removed", where the profile asks for them

    std::vector<Hull> hulls{};  // derived under Needs::hulls
    std::vector<Cell> cells{};  // derived under Needs::cells
    std::vector<CellNode> cell_tree{};

    // Derived: the profile's transform, already applied to everything above but the entities' direction keys.
    double scale = 1;
    UpAxis up = UpAxis::z;  // y means (x, y, z) became (x, z, -y)

    std::string game{};  // as the file names it; empty if it does not

    // Derived under Needs::polygons.
    std::vector<Mesh> models{};        // each stored once, about its own origin, with the Scene's materials
    std::vector<PlacedModel> props{};  // scenery; its polygons are in `mesh`, unless Needs::shared_props
    std::vector<Vec3> leak_trail{};    // from an entity to the outside; empty in a sealed level

    Behaviour behaviour{};              // derived under Needs::polygons
    Lighting light{};                   // a reader's; derived under Needs::light
    std::vector<NamedImage> sky_box{};  // derived under Target::takes_sky_box: +X, -X, +Y, -Y, +Z and -Z, or empty
};

}  // namespace levelc
