#include "formats/hammer/fields.hpp"

namespace levelc::hammer {

std::size_t FieldReader::count(std::size_t least_bytes_each) {
    const SourcePos origin = position();
    const std::int32_t records = integer();
    if (records < 0)
        throw Error(origin, "bad-count", concat("this count is ", records, ", so the file is damaged"));
    require(records, least_bytes_each);
    return records;
}

double FieldReader::decimal() {
    const auto value = get<float>();
    return value == std::trunc(value) ? value : parse_number(concat(value)).value_or(value);
}

Vec3 FieldReader::decimals() { return {decimal(), decimal(), decimal()}; }

Vec3 FieldReader::point() {
    const SourcePos origin = position();
    const Vec3 result{get<float>(), get<float>(), get<float>()};
    if (!is_finite(result))
        throw Error(origin, "bad-number", "this position is not a finite number, so the file is damaged");
    return result;
}

std::string FieldReader::text(std::size_t size) {
    const SourcePos origin = position();
    std::string_view field = take(size);
    field = field.substr(0, field.find('\0'));
    tally.text.add(field.size(), origin);
    return std::string(field);
}

Projection FieldReader::axes() { return {.u = {decimals(), decimal()}, .v = {decimals(), decimal()}}; }

Course FieldReader::course() {
    const SourcePos origin = position();
    const std::int32_t number = integer();
    if (number < 0 || number > static_cast<std::int32_t>(Course::there_and_back))
        throw Error(origin, "bad-path", concat("a path's direction must be 0, 1 or 2, not ", number));
    return static_cast<Course>(number);
}

std::string float_text(const Vec3& floats) {
    return concat(static_cast<float>(floats.x), ' ', static_cast<float>(floats.y), ' ', static_cast<float>(floats.z));
}

}  // namespace levelc::hammer
