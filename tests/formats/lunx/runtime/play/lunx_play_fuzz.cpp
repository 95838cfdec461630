// Whatever lunx_open accepts must be safe to play, whatever its keys say.
#include "formats/lunx/runtime/lunx_play.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <vector>

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    std::vector<std::uint32_t> words(size / 4);
    if (!words.empty())
        std::memcpy(words.data(), data, 4 * words.size());
    lunx_level level;
    if (lunx_open(&level, words.data(), 4 * words.size()) != LUNX_OK)
        return 0;

    std::vector<std::uint32_t> memory(lunx_memory_needed(&level) / 4);
    lunx_world world;
    lunx_begin(&world, &level, memory.data(), LUNX_NORMAL);
    for (std::uint32_t i = 0; i < std::min(lunx_count(&level, LUNX_ENTITIES), 24U); ++i) {
        const lunx_intent intent{320, 100, 9000, 500, i % 3 == 0};
        world.player.position = level.entities[i].position;
        lunx_fire(&world, i);
        lunx_shoot(&world);
        for (int frame = 0; frame < 3; ++frame)
            lunx_play(&world, &intent, LUNX_LONGEST_STEP);
        for (lunx_event event; lunx_next_event(&world, &event);)
            lunx_value(&level, event.entity, "message");
    }
    return 0;
}
