#include "formats/ase/ase.hpp"
#include "formats/mdl/mdl.hpp"
#include "formats/obj/obj.hpp"
#include "plugins/models/model_reader/readers.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

constexpr Reader readers[] = {
    {.name = "gltf",
     .help = "glTF 2.0, binary or JSON, as a level or a prop",
     .extensions = ".glb .gltf",
     .recognizes = model_reader::is_gltf,
     .read = model_reader::read_gltf},
    {.name = "obj",
     .help = "Wavefront OBJ, as a level or a prop",
     .extensions = ".obj",
     .recognizes = obj::recognizes,
     .read = model_reader::read_obj},
    {.name = "ase",
     .help = "3ds Max's ASCII export, as Quake 3's tools read it",
     .extensions = ".ase",
     .recognizes = ase::recognizes,
     .read = model_reader::read_ase},
    {.name = "mdl",
     .help = "A Quake model",
     .extensions = ".mdl",
     .recognizes = [](std::string_view bytes) { return bytes.starts_with(mdl::mdl_magic); },
     .read = model_reader::read_mdl},
    {.name = "md2",
     .help = "A Quake 2 model",
     .extensions = ".md2",
     .recognizes = [](std::string_view bytes) { return bytes.starts_with(mdl::md2_magic); },
     .read = model_reader::read_md2},
    {.name = "md3",
     .help = "A Quake 3 model",
     .extensions = ".md3",
     .recognizes = [](std::string_view bytes) { return bytes.starts_with(mdl::md3_magic); },
     .read = model_reader::read_md3},
};

}  // namespace

LEVELC_PLUGIN(.readers = readers)
