// A reader: each pixel of a PGM image, plain (P2) or raw (P5), becomes a column that is as high as it is bright.
#include <levelc/bytes.hpp>
#include <levelc/geometry/box_brush.hpp>

#include "example.hpp"

using namespace levelc;

namespace {

/// The next number, from `least` to `most`. It skips blanks and comments, and takes the one blank after it.
int next_number(ByteReader& in, int least, int most) {
    char c = in.get<char>();
    for (bool comment = false; comment || is_blank(c) || c == '#'; c = in.get<char>())
        comment = c == '#' || (comment && c != '\n');
    const SourcePos origin = in.position();
    std::string word;
    for (; !is_blank(c); c = in.remaining() > 0 ? in.get<char>() : ' ')
        word += c;
    const auto number = parse_number<int>(word);
    if (!number || *number < least || *number > most)
        throw Error(origin, "bad-pgm", concat(excerpt(word), " is not a number from ", least, " to ", most));
    return *number;
}

}  // namespace

Scene read_pgm(const File& file, Context& context) {
    ByteReader in(file.bytes, file.id);
    const std::string_view magic = in.take(2);
    if (magic != "P2" && magic != "P5")
        throw Error(at_offset(file.id, 0), "bad-pgm", "a PGM image starts with P2 or P5");
    const int width = next_number(in, 1, 512), height = next_number(in, 1, 512), white = next_number(in, 1, 65535);
    const double cell = context.number("pgm.cell"), rise = context.number("pgm.height");

    Scene scene{.entities = {{.class_name = "worldspawn"}}, .materials = {{.name = context.text("pgm.texture")}}};
    for (int y = height; y-- > 0;) {  // the top row lies furthest along Y
        for (int x = 0; x < width; ++x) {
            const SourcePos origin = in.position();
            const int grey = magic == "P2" ? next_number(in, 0, white)
                             : white > 255 ? in.get<std::uint16_t, std::endian::big>()
                                           : in.get<std::uint8_t>();
            const Vec3 top{(x + 1) * cell, (y + 1) * cell, rise * grey / white};
            scene.brushes.push_back(geometry::box_brush({{x * cell, y * cell, -cell}, top}, 0, origin));
        }
    }
    return scene;
}
