// The table that levelc loads.
#include "example.hpp"

namespace {

using levelc::OptionType;

constexpr levelc::Reader readers[] = {
    {.name = "pgm", .help = "A grey image as a height map", .extensions = ".pgm", .read = read_pgm},
};

constexpr levelc::Writer writers[] = {
    {.name = "stl", .help = "Binary STL", .extensions = ".stl", .needs = {.triangles = true}, .write = write_stl},
};

constexpr levelc::Pass passes[] = {
    {.name = "snap", .help = "Moves point entities onto a grid", .stage = levelc::Stage::read, .run = snap},
};

constexpr levelc::Option options[] = {
    {.key = "pgm.cell", .type = OptionType::number, .fallback = "32", .help = "The width of a pixel", .min = 1},
    {.key = "pgm.height", .type = OptionType::number, .fallback = "128", .help = "The height of white", .min = 0},
    {.key = "pgm.texture", .type = OptionType::text, .fallback = "ground", .help = "The texture of every face"},
    {.key = "snap.grid", .type = OptionType::integer, .fallback = "16", .help = "The grid's step", .min = 1},
};

}  // namespace

LEVELC_PLUGIN(.readers = readers, .writers = writers, .passes = passes, .options = options)
