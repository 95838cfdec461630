#include "formats/ase/ase.hpp"
#include "formats/ase/tags.hpp"

#include <levelc/encoding.hpp>

#include <map>

namespace levelc::ase {
namespace {

/// An object names a material, and each of its faces a part of that. A material without parts is its own part 0.
using MaterialKey = std::pair<Index, Index>;

/// 3ds Max lists a face's three normals after that face's own. q3map2 lists one for each vertex, before any face.
struct Normals {
    std::map<Index, Vec3> of_vertex{};
    std::map<std::pair<Index, Index>, Vec3> of_corner{};  // by the face and the vertex
};

/// The lists that a mesh's faces point into.
struct Lists {
    std::size_t first_face = 0;
    std::vector<Vec3> positions{}, uvs{}, colors{};
    std::vector<std::array<Index, 3>> vertices{};  // of each face
    Normals normals{};
};

Vec3 normal_at(const Normals& normals, Index face, Index vertex) {
    if (const auto own = normals.of_corner.find({face, vertex}); own != normals.of_corner.end())
        return own->second;
    const auto shared = normals.of_vertex.find(vertex);
    return shared != normals.of_vertex.end() ? shared->second : Vec3{};
}

class Parser {
public:
    Parser(std::string_view text, FileId file, std::size_t max_triangles)
        : tags_(text, file), max_triangles_(max_triangles) {}

    Document parse() {
        tags_.each([&](std::string_view tag) { read_scene_tag(tag, 1); });
        for (std::size_t i = 0; i < keys_.size(); ++i) {
            auto found = material_at_.find(keys_[i]);
            if (found == material_at_.end())
                found = material_at_.find({keys_[i].first, 0});
            document_.faces[i].material = found != material_at_.end() ? found->second : none;
        }
        return std::move(document_);
    }

private:
    [[noreturn]] void refuse_beyond(std::size_t limit, std::string_view what) const {
        throw Error(tags_.origin(), "model-too-large", concat("the model passes the limit of ", limit, ' ', what));
    }

    void read_scene_tag(std::string_view tag, std::size_t depth) {
        if (tag == "material") {
            read_material({tags_.index(), 0}, false);
        } else if (tag == "geomobject") {
            read_object();
        } else if (tag == "material_list" || tag == "group") {
            if (depth >= max_depth)
                refuse_beyond(max_depth, "levels of blocks");
            tags_.text();  // a group's name
            tags_.each([&](std::string_view inner) { read_scene_tag(inner, depth + 1); });
        }
    }

    void read_material(MaterialKey key, bool is_part) {
        Material material{.is_part = is_part, .origin = tags_.origin()};
        bool has_parts = false;
        tags_.each([&](std::string_view tag) {
            if (tag == "material_name") {
                material.name = tags_.text();
            } else if (tag == "material_diffuse") {
                material.color = tags_.vector();
            } else if (tag == "map_diffuse") {
                tags_.each([&](std::string_view field) {
                    if (field == "bitmap")
                        material.bitmap = tags_.text();
                });
            } else if (tag == "submaterial" && !is_part) {
                has_parts = true;
                read_material({key.first, tags_.index()}, true);
            }
        });
        if (has_parts)
            return;
        if (document_.materials.size() == max_materials)
            refuse_beyond(max_materials, "materials");
        material_at_[key] = static_cast<Index>(document_.materials.size());
        document_.materials.push_back(std::move(material));
    }

    void read_object() {
        const std::size_t first_face = keys_.size();
        Index material = 0;
        tags_.each([&](std::string_view tag) {
            if (tag == "mesh")
                read_mesh();
            else if (tag == "material_ref")
                material = tags_.index();
        });
        for (std::size_t i = first_face; i < keys_.size(); ++i)
            keys_[i].first = material;
    }

    void read_mesh() {
        Lists lists{.first_face = keys_.size()};
        tags_.each([&](std::string_view tag) {
            if (tag == "mesh_vertex_list")
                read_list("mesh_vertex", lists.positions);
            else if (tag == "mesh_tvertlist")
                read_list("mesh_tvert", lists.uvs);
            else if (tag == "mesh_cvertlist")
                read_list("mesh_vertcol", lists.colors);
            else if (tag == "mesh_face_list")
                read_faces(lists);
            else if (tag == "mesh_tfacelist" || tag == "mesh_cfacelist")
                read_corner_values(lists);
            else if (tag == "mesh_normals")
                read_normals(lists.normals);
        });
        for (Index face = 0; face < lists.vertices.size(); ++face)
            for (std::size_t k = 0; k < 3; ++k)
                document_.faces[lists.first_face + face].points[k].normal =
                    normal_at(lists.normals, face, lists.vertices[face][k]);
    }

    /// Each entry states its own place, which every exporter counts up from 0.
    void expect_place(std::size_t place) {
        if (const Index stated = tags_.index(); stated != place)
            tags_.refuse(concat("this entry has the number ", stated, ", and ", place, " is due"));
    }

    void read_list(std::string_view entry, std::vector<Vec3>& list) {
        tags_.each([&](std::string_view tag) {
            if (tag != entry)
                return;
            if (list.size() == 3 * max_triangles_)
                refuse_beyond(3 * max_triangles_, "vertices");
            expect_place(list.size());
            list.push_back({tags_.number(), tags_.number(), tag == "mesh_tvert" ? 0 : tags_.number()});
        });
    }

    Index place_in(const std::vector<Vec3>& list) {
        const Index index = tags_.index();
        if (index >= list.size())
            tags_.refuse(concat("this face names vertex ", index, ", and its list has ", list.size()));
        return index;
    }

    Face& face_of(const Lists& lists) {
        const std::size_t index = tags_.index(), count = keys_.size() - lists.first_face;
        if (index >= count)
            tags_.refuse(concat("this entry is for face ", index, ", and the mesh has ", count));
        return document_.faces[lists.first_face + index];
    }

    void read_faces(Lists& lists) {
        tags_.each([&](std::string_view tag) {
            const bool has_face = keys_.size() > lists.first_face;
            if (tag == "mesh_face") {
                if (keys_.size() == max_triangles_)
                    refuse_beyond(max_triangles_, "triangles");
                expect_place(keys_.size() - lists.first_face);
                Face& face = document_.faces.emplace_back(Face{.line = tags_.origin().line});
                for (std::size_t k = 0; Index& vertex : lists.vertices.emplace_back()) {
                    vertex = place_in(lists.positions);
                    face.points[k++].position = lists.positions[vertex];
                }
                keys_.emplace_back();
            } else if (tag == "mesh_smoothing" && has_face) {
                const std::string_view groups = tags_.text();
                document_.faces.back().smooth = !groups.empty() && groups != "0";
            } else if (tag == "mesh_mtlid" && has_face) {
                keys_.back().second = tags_.index();
            }
        });
    }

    void read_corner_values(const Lists& lists) {
        tags_.each([&](std::string_view tag) {
            if (tag != "mesh_tface" && tag != "mesh_cface")
                return;
            for (Point& point : face_of(lists).points) {
                const std::vector<Vec3>& list = tag == "mesh_tface" ? lists.uvs : lists.colors;
                const Vec3& value = list[place_in(list)];
                if (tag == "mesh_tface")
                    point.uv = {value.x, value.y};
                else
                    point.color = value;
            }
        });
    }

    /// Exporters print anything for a normal that has no direction.
    void read_normals(Normals& normals) {
        Index face = none;
        const auto coordinate = [&] { return parse_number(tags_.text()).value_or(0); };
        tags_.each([&](std::string_view tag) {
            if (tag == "mesh_facenormal") {
                face = tags_.index();
            } else if (tag == "mesh_vertexnormal") {
                if (normals.of_corner.size() == 3 * max_triangles_)
                    refuse_beyond(3 * max_triangles_, "normals");
                const Index vertex = tags_.index();
                const Vec3 normal{coordinate(), coordinate(), coordinate()};
                normals.of_vertex[vertex] = normals.of_corner[{face, vertex}] = normal;
            }
        });
    }

    Tags tags_;
    std::size_t max_triangles_;
    Document document_;
    std::vector<MaterialKey> keys_;  // one for each face
    std::map<MaterialKey, Index> material_at_;
};

}  // namespace

Document parse(std::string_view bytes, FileId file, std::size_t max_triangles) {
    std::string storage;
    return Parser(plain_text(bytes, storage), file, max_triangles).parse();
}

bool recognizes(std::string_view bytes) {
    std::string storage;
    return starts_ignoring_case(trimmed(plain_text(bytes.substr(0, 128), storage)), "*3DSMAX_ASCIIEXPORT");
}

}  // namespace levelc::ase
