#include "formats/nds/rom.hpp"

#include "formats/nds/banner.hpp"
#include "formats/nds/checksum.hpp"

#include <levelc/bytes.hpp>

namespace levelc::nds {
namespace {

constexpr std::size_t sector = 0x200;
constexpr std::uint32_t main_memory = 0x02000000, arm7_memory = 0x037F8000;

/// A card answers no request for the addresses below this, once the programs are loaded.
constexpr std::size_t first_readable = 0x8000;

void put_words(std::string& bytes, std::initializer_list<std::size_t> words) {
    for (const std::size_t word : words)
        put<std::uint32_t>(bytes, static_cast<std::uint32_t>(word));
}

std::string halting_arm7() {
    std::string program;
    put_words(program, {0xE3A00301,    // mov r0, #0x04000000
                        0xE3A01080,    // mov r1, #0x80
                        0xE5C01301,    // strb r1, [r0, #0x301]: HALTCNT
                        0xEAFFFFFB});  // b to the first
    return program;
}

/// The header has room for twelve letters of upper-case ASCII.
std::string short_title(std::string_view title) {
    std::string letters;
    for (const char c : title.substr(0, std::min<std::size_t>(title.find('\n'), 12)))
        letters += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c >= ' ' && c <= '_' ? c : '_';
    return letters;
}

constexpr std::size_t sector_after(std::size_t end) { return (end + sector - 1) / sector * sector; }

}  // namespace

std::string link_viewer(std::string_view viewer, const viewer_start& start, std::string_view level) {
    std::string program(viewer);
    for (const std::int32_t word :
         {start.is_set, start.eye.v[0], start.eye.v[1], start.eye.v[2], start.yaw, start.pitch})
        put<std::int32_t>(program, word);
    return program.append(level);
}

std::string make_rom(std::string_view title, const Image& icon, std::string_view program) {
    const std::string arm7 = halting_arm7(), banner = make_banner(title, icon);
    const std::size_t arm7_offset = sector_after(sector + program.size());
    const std::size_t banner_offset = std::max(first_readable, sector_after(arm7_offset + arm7.size()));
    const std::size_t size = sector_after(banner_offset + banner.size());

    std::string rom = short_title(title);
    rom.resize(0x0C);
    rom += "####";  // the game code of homebrew
    rom.resize(0x14);
    rom += static_cast<char>(std::bit_width((size - 1) >> 17U));  // the chip holds 128 KiB << this
    rom.resize(0x20);
    put_words(rom, {sector, main_memory, main_memory, program.size()});
    put_words(rom, {arm7_offset, arm7_memory, arm7_memory, arm7.size()});
    rom.resize(0x68);
    put_words(rom, {banner_offset});
    rom.resize(0x80);
    put_words(rom, {size, sector});
    rom.resize(0x15C);
    put<std::uint16_t>(rom, crc16(std::string_view(rom).substr(0xC0)));  // of the logo, which is blank
    put<std::uint16_t>(rom, crc16(rom));
    rom.resize(sector);

    rom.append(program).resize(arm7_offset);
    rom.append(arm7).resize(banner_offset);
    rom.append(banner).resize(size);
    return rom;
}

}  // namespace levelc::nds
