#include "formats/vmf/dispinfo.hpp"

namespace levelc::vmf {
namespace {

constexpr std::size_t most_rows = 17;
constexpr std::int64_t no_hull_collision = 4;

/// The keys row0, row1 and so on. Their length depends on a key that may come later.
using Rows = std::array<std::optional<Item>, most_rows>;

[[noreturn]] void refuse_row(const Item& row) {
    throw Error(row.origin, "bad-displacement", concat("this displacement has no ", excerpt(row.name)));
}

Rows read_rows(BlockReader& in) {
    Rows rows;
    in.for_each_item([&](const Item& item) {
        if (!starts_ignoring_case(item.name, "row"))
            return;
        const auto number = parse_number<std::size_t>(item.name.substr(3));
        if (!number || *number >= rows.size())
            refuse_row(item);
        rows[*number] = item;
    });
    return rows;
}

/// `each` numbers for every point of a grid of `side` by `side`. A row that is absent is all zeros.
std::vector<double> numbers_of(const Rows& rows, std::size_t side, std::size_t each) {
    std::vector<double> numbers(side * side * each);
    for (std::size_t i = 0; i < rows.size(); ++i) {
        if (rows[i] && i >= side)
            refuse_row(*rows[i]);
        if (rows[i])
            read_numbers(*rows[i], std::span(numbers).subspan(i * side * each, side * each));
    }
    return numbers;
}

Vec3 vector_at(std::span<const double> numbers, std::size_t i) {
    return {numbers[3 * i], numbers[3 * i + 1], numbers[3 * i + 2]};
}

}  // namespace

hammer::Displacement read_dispinfo(BlockReader& in, SourcePos origin, std::set<hammer::Extra>& extras) {
    hammer::Displacement displacement{.origin = origin};
    std::int64_t power = 0;
    Rows normal_rows, distance_rows, offset_rows, alpha_rows;
    in.for_each_item([&](const Item& item) {
        if (is_key(item, "power"))
            power = parse_integer(item.value).value_or(0);
        else if (is_key(item, "startposition"))
            displacement.start = vector_in(item);
        else if (is_key(item, "elevation"))
            displacement.elevation = number_in(item);
        else if (is_key(item, "flags"))
            displacement.collides = (parse_integer(item.value).value_or(0) & no_hull_collision) == 0;
        else if (is_block(item, "normals"))
            normal_rows = read_rows(in);
        else if (is_block(item, "distances"))
            distance_rows = read_rows(in);
        else if (is_block(item, "offsets"))
            offset_rows = read_rows(in);
        else if (is_block(item, "alphas"))
            alpha_rows = read_rows(in);
    });
    if (power < 1 || power > 4)
        throw Error(origin, "bad-displacement", "a displacement's power must be 1, 2, 3 or 4");

    displacement.cells = std::size_t{1} << power;
    const std::size_t side = displacement.cells + 1;
    const std::vector<double> normals = numbers_of(normal_rows, side, 3), offsets = numbers_of(offset_rows, side, 3);
    const std::vector<double> distances = numbers_of(distance_rows, side, 1);
    for (std::size_t i = 0; i < distances.size(); ++i)
        displacement.moves.push_back(vector_at(normals, i) * distances[i] + vector_at(offsets, i));
    if (std::ranges::any_of(numbers_of(alpha_rows, side, 1), [](double alpha) { return alpha > 0; }))
        extras.insert(hammer::Extra::blends);
    return displacement;
}

}  // namespace levelc::vmf
