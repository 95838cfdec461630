// Whatever lun_open accepts can be walked without leaving the buffer.
#include "formats/lun/runtime/lun.h"

#include <cstdint>
#include <cstring>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    lun_level level{};
    lun_open(&level, data, size);
    [[maybe_unused]] volatile std::size_t seen = 0;
    const auto visit = [&](const lun_face& face) {
        seen = std::strlen(level.textures[face.texture].name);
        for (const std::uint16_t vertex : face.vertices)
            seen = level.vertices[vertex].z;
    };
    for (std::uint32_t i = 0; i < level.face_count; ++i)
        visit(level.faces[i]);
    for (std::uint32_t i = 0; i < level.entity_count; ++i) {
        const lun_face* faces = nullptr;
        if (const std::uint32_t count = lun_entity_faces(&level, &level.entities[i], &faces))
            visit(faces[count - 1]);
    }
    return 0;
}
