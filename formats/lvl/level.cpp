#include "formats/lvl/level.hpp"

#include <levelc/bytes.hpp>

namespace levelc::lvl {
namespace {

constexpr auto big = std::endian::big;

constexpr bool within(int value, int least, int most) { return value >= least && value <= most; }

/// A field of `Width` bits, `Shift` from the low end.
template <unsigned Shift, unsigned Width = 1>
struct Bits {
    static constexpr std::uint64_t mask = ((std::uint64_t{1} << Width) - 1) << Shift;

    static int get(std::uint64_t word) { return static_cast<int>((word & mask) >> Shift); }
    static int get_signed(std::uint64_t word) { return get(word) - (get(word) >> (Width - 1) << Width); }
    static std::uint64_t put(int value) { return static_cast<std::uint64_t>(value) << Shift & mask; }
};

template <class Record>
struct Codec;

template <>
struct Codec<Object> {
    using Word = std::uint64_t;
    static constexpr Word empty = 0, spare_mask = 0x3F7F, usual_spare = 0x0F;
    static constexpr std::size_t slots = max_objects;
    static constexpr std::string_view name = "object";
    using X = Bits<48, 16>;
    using Y = Bits<32, 16>;
    using Id = Bits<16, 16>;
    using NoOverwrite = Bits<15>;
    using OnlyOnTerrain = Bits<14>;
    using UpsideDown = Bits<7>;

    static Object decode(Word word) {
        return {Id::get(word),
                X::get_signed(word) + least_x,
                Y::get_signed(word),
                NoOverwrite::get(word) != 0,
                OnlyOnTerrain::get(word) != 0,
                UpsideDown::get(word) != 0};
    }
    static std::uint64_t encode(const Object& object) {
        return Id::put(object.id) | X::put(object.x - least_x) | Y::put(object.y) |
               NoOverwrite::put(object.no_overwrite) | OnlyOnTerrain::put(object.only_on_terrain) |
               UpsideDown::put(object.upside_down);
    }
};

template <>
struct Codec<Terrain> {
    using Word = std::uint32_t;
    static constexpr Word empty = 0xFFFFFFFF, spare_mask = 0x10000040, usual_spare = 0;
    static constexpr std::size_t slots = max_terrain;
    static constexpr std::string_view name = "terrain piece";
    static constexpr int y_bias = 4;
    using NoOverwrite = Bits<31>;
    using UpsideDown = Bits<30>;
    using Erase = Bits<29>;
    using X = Bits<16, 12>;
    using Y = Bits<7, 9>;
    using Id = Bits<0, 6>;

    static Terrain decode(Word word) {
        return {
            Id::get(word),         X::get(word) + least_x,    Y::get_signed(word) - y_bias, NoOverwrite::get(word) != 0,
            Erase::get(word) != 0, UpsideDown::get(word) != 0};
    }
    static std::uint64_t encode(const Terrain& terrain) {
        return Id::put(terrain.id) | X::put(terrain.x - least_x) | Y::put(terrain.y + y_bias) |
               NoOverwrite::put(terrain.no_overwrite) | Erase::put(terrain.erase) |
               UpsideDown::put(terrain.upside_down);
    }
};

template <>
struct Codec<Steel> {
    using Word = std::uint32_t;
    static constexpr Word empty = 0, spare_mask = 0xFF, usual_spare = 0;
    static constexpr std::size_t slots = max_steel;
    static constexpr std::string_view name = "steel area";
    using X = Bits<23, 9>;
    using Y = Bits<16, 7>;
    using Width = Bits<12, 4>;
    using Height = Bits<8, 4>;

    static Steel decode(Word word) {
        return {X::get(word) * steel_grid + least_x, Y::get(word) * steel_grid, (Width::get(word) + 1) * steel_grid,
                (Height::get(word) + 1) * steel_grid};
    }
    static std::uint64_t encode(const Steel& steel) {
        return X::put((steel.x - least_x) / steel_grid) | Y::put(steel.y / steel_grid) |
               Width::put(steel.width / steel_grid - 1) | Height::put(steel.height / steel_grid - 1);
    }
};

template <class Record>
std::vector<Record> read_records(ByteReader& reader) {
    using C = Codec<Record>;
    std::vector<Record> records;
    for (Index index = 0; index < C::slots; ++index) {
        const SourcePos origin = reader.position();
        const auto word = reader.get<typename C::Word, big>();
        if (word == C::empty)
            continue;
        records.push_back(C::decode(word));
        records.back().slot = {index, static_cast<std::uint32_t>((word ^ C::usual_spare) & C::spare_mask), origin};
    }
    return records;
}

template <class Record>
void write_records(std::string& bytes, const std::vector<Record>& records) {
    using C = Codec<Record>;
    if (records.size() > C::slots)
        throw Error(records[C::slots].slot.origin, "too-many-pieces",
                    concat("the level has ", records.size(), ' ', C::name, "s, and a .lvl holds ", C::slots));

    std::array<typename C::Word, C::slots> words;
    words.fill(C::empty);
    std::size_t next = 0, left = records.size();
    for (const Record& record : records) {
        const auto word =
            static_cast<typename C::Word>(C::encode(record) | ((record.slot.spare ^ C::usual_spare) & C::spare_mask));
        if (!fits(record) || word == C::empty)
            throw Error(record.slot.origin, "out-of-range",
                        concat("a .lvl cannot hold this ", C::name, " at ", record.x, ',', record.y));
        if (record.slot.index != none)
            next = std::clamp<std::size_t>(record.slot.index, next, C::slots - left);
        words[next++] = word;
        --left;
    }
    for (const auto word : words)
        put<typename C::Word, big>(bytes, word);
}

/// The header's words, in file order.
template <class AnyLevel>
void for_each_word(AnyLevel& level, const auto& visit) {
    for (auto* word : {&level.release_rate, &level.lemmings, &level.to_save, &level.minutes})
        visit(*word);
    for (auto& word : level.skills)
        visit(word);
    for (auto* word : {&level.view_left, &level.ground, &level.special_picture, &level.superlemming})
        visit(*word);
}

}  // namespace

bool fits(const Object& object) {
    return within(object.id, 0, 0xFFFF) && within(object.x - least_x, -0x8000, 0x7FFF) &&
           within(object.y, -0x8000, 0x7FFF);
}

bool fits(const Terrain& terrain) {
    return within(terrain.id, 0, terrain_ids - 1) && within(terrain.x, least_x, 4079) && within(terrain.y, -260, 251);
}

bool fits(const Steel& steel) {
    return (steel.x | steel.y | steel.width | steel.height) % steel_grid == 0 && within(steel.x, least_x, 2028) &&
           within(steel.y, 0, 508) && within(steel.width, steel_grid, longest_steel) &&
           within(steel.height, steel_grid, longest_steel);
}

Level parse(std::string_view bytes, FileId file) {
    if (bytes.size() != file_size) {
        const bool is_neolemmix = !bytes.empty() && within(bytes[0], 1, 4);
        throw Error({.file = file}, "not-a-level",
                    concat("a classic level has ", file_size, " bytes, and this file has ", bytes.size(),
                           is_neolemmix ? "; it looks like an old NeoLemmix .lvl, which is another format" : ""));
    }
    ByteReader reader(bytes, file);
    Level level{.origin = {.file = file}};
    for_each_word(level, [&](int& word) { word = reader.get<std::uint16_t, big>(); });
    level.objects = read_records<Object>(reader);
    level.terrain = read_records<Terrain>(reader);
    level.steel = read_records<Steel>(reader);
    level.title = reader.take(title_size);
    level.title.erase(level.title.find_last_not_of(' ') + 1);
    return level;
}

std::string print(const Level& level) {
    std::string bytes;
    for_each_word(level, [&](int word) {
        if (!within(word, 0, 0xFFFF))
            throw Error(level.origin, "out-of-range", concat("a .lvl's header cannot hold the number ", word));
        put<std::uint16_t, big>(bytes, static_cast<std::uint16_t>(word));
    });
    write_records(bytes, level.objects);
    write_records(bytes, level.terrain);
    write_records(bytes, level.steel);
    if (level.title.size() > title_size)
        throw Error(level.origin, "out-of-range", concat("a .lvl's title has at most ", title_size, " bytes"));
    bytes += level.title;
    bytes.resize(file_size, ' ');
    return bytes;
}

}  // namespace levelc::lvl
