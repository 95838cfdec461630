#include "plugins/unreal/t3d/reader.hpp"

#include "formats/t3d/t3d.hpp"
#include "plugins/unreal/port/source.hpp"

namespace levelc::t3d {

Scene read_scene(const File& file, Context& context) {
    return unreal::build_from_brushes(parse(file.bytes, file.id, context), context);
}

}  // namespace levelc::t3d
