#include "formats/nds/rom.hpp"

#include <levelc/bytes.hpp>

namespace levelc::nds {
namespace {

constexpr std::size_t sector = 0x200;
constexpr std::uint32_t main_memory = 0x02000000, arm7_memory = 0x037F8000;
constexpr std::uint32_t branch_to_self = 0xEAFFFFFE;

std::uint16_t crc16(std::string_view bytes) {
    unsigned crc = 0xFFFF;
    for (const char byte : bytes) {
        crc ^= static_cast<std::uint8_t>(byte);
        for (int bit = 0; bit < 8; ++bit)
            crc = crc >> 1U ^ ((crc & 1U) != 0 ? 0xA001U : 0U);
    }
    return static_cast<std::uint16_t>(crc);
}

void put_words(std::string& bytes, std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words)
        put<std::uint32_t>(bytes, static_cast<std::uint32_t>(word));
}

}  // namespace

std::string link_viewer(std::string_view viewer, const viewer_start& start, std::string_view level) {
    std::string program(viewer);
    for (const std::int32_t word :
         {start.is_set, start.eye.v[0], start.eye.v[1], start.eye.v[2], start.yaw, start.pitch})
        put<std::int32_t>(program, word);
    return program.append(level);
}

std::string make_rom(std::string_view title, std::string_view program) {
    const std::size_t arm7_offset = sector + (program.size() + sector - 1) / sector * sector,
                      size = arm7_offset + sector;
    std::string rom;
    for (const char c : title.substr(0, 12))  // upper-case ASCII
        rom += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c >= ' ' && c <= '_' ? c : '_';
    rom.resize(0x0C);
    rom += "####";  // the game code of homebrew
    rom.resize(0x14);
    rom += static_cast<char>(std::bit_width((size - 1) >> 17U));  // the chip holds 128 KiB << this
    rom.resize(0x20);
    put_words(rom, {sector, main_memory, main_memory, program.size()});
    put_words(rom, {arm7_offset, arm7_memory, arm7_memory, sizeof branch_to_self});
    rom.resize(0x80);
    put_words(rom, {size, sector});
    rom.resize(0x15E);
    put<std::uint16_t>(rom, crc16(rom));
    rom.resize(sector);

    rom.append(program).resize(arm7_offset);
    put<std::uint32_t>(rom, branch_to_self);
    rom.resize(size);
    return rom;
}

}  // namespace levelc::nds
