// Whatever lunx_open accepts must be safe to search, cull, count, draw, light and collide with.
#include <cstdint>

namespace {
volatile std::uint32_t hardware;
}
#define LUNX_COMMAND(id, parameter) (hardware = (parameter))
#define LUNX_CALL_LIST(list) (hardware = (list)[(list)[0]])
#define LUNX_MEMORY(type, address) reinterpret_cast<volatile type*>(&hardware)

#include "plugins/ds/compiler/frame.hpp"

#include <cstring>
#include <memory>

namespace {

/// With every model moved, and every other one turned.
void play_a_frame(const lunx_level& level, std::uint32_t entity, const lunx_camera& camera, lunx_vec move) {
    std::vector<lunx_binding> bindings(lunx_count(&level, LUNX_TEXTURES));
    lunx_upload_textures(&level, bindings.data(), 0, 0);
    lunx_start_fog(&level);

    std::vector<lunx_pose> poses(lunx_count(&level, LUNX_MODELS));
    for (std::size_t i = 0; i < poses.size(); ++i) {
        poses[i].offset = move;
        poses[i].pivot = level.models[i].box.min;
        poses[i].alternate = static_cast<int>(entity % 2);
        if (i % 2 == 1)
            lunx_turn(&level, &poses[i], 1000, level.entities[entity].angle, -9000);
    }
    const std::uint32_t milliseconds = 0x24924925U * entity;
    lunx_render(&level, &camera, bindings.data(), poses.data(), milliseconds, std::make_unique<lunx_view>().get());
    const lunx_box box{camera.eye, camera.eye};
    const lunx_hit hit = lunx_trace(&level, poses.data(), &box, move, LUNX_SOLID | LUNX_CLIP);
    hardware = static_cast<std::uint8_t>(*lunx_texture_hit(&level, poses.data(), &hit));

    const lunx_light light = lunx_light_at(&level, camera.eye);
    for (const std::uint32_t mesh :
         {lunx_mesh_of(&level, entity), lunx_find_clip(&level, lunx_find_mesh(&level, "gem"), "shift")})
        if (mesh != LUNX_NONE)
            lunx_draw_mesh(&level, bindings.data(), mesh, &poses.back(), &light,
                           milliseconds + lunx_clip_end(&level, mesh));
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    levelc::lunx::Words words(size / 4);
    if (!words.empty())
        std::memcpy(words.data(), data, 4 * words.size());
    lunx_level level;
    if (lunx_open(&level, words.data(), 4 * words.size()) != LUNX_OK)
        return 0;

    const levelc::lunx::FrameCounter counter(level);
    lunx_find_entity(&level, "info_player_start", 0);
    for (std::uint32_t i = 0; i < std::min(lunx_count(&level, LUNX_ENTITIES), 8U); ++i) {
        const lunx_vec at = level.entities[i].position, move{{300 * LUNX_ONE, -77 * LUNX_ONE, -40 * LUNX_ONE}};
        const lunx_box box{at, at};
        std::uint32_t trigger = 0;
        lunx_value(&level, i, "target");
        const lunx_camera camera = lunx_look(&level, at, level.entities[i].angle, 0);
        counter.cost(camera);
        play_a_frame(level, i, camera, move);
        lunx_trace(&level, nullptr, &box, move, LUNX_SOLID | LUNX_CLIP);
        lunx_find_triggers(&level, nullptr, &box, &trigger, 1);
    }
    return 0;
}
