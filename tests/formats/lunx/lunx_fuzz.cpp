// Whatever lunx_open accepts must be safe to search, cull, count and collide with.
#include "formats/lunx/frame.hpp"

#include <cstring>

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
        counter.cost(lunx_look(&level, at, level.entities[i].angle, 0));
        lunx_sweep(&level, nullptr, &box, move, LUNX_SOLID | LUNX_CLIP);
        lunx_find_triggers(&level, nullptr, &box, &trigger, 1);
    }
    return 0;
}
