#include "formats/obj/obj.hpp"
#include "formats/obj/statement.hpp"

#include <map>

namespace levelc::obj {
namespace {

/// A face counts from 1, or back from the latest entry if its number is negative.
Index place_of(std::string_view word, std::size_t count, std::string_view what, SourcePos origin) {
    const std::int64_t number = parse_integer(word).value_or(0), size = static_cast<std::int64_t>(count);
    if (number == 0 || number > size || number < -size)
        throw Error(origin, "bad-model",
                    concat("this face names ", what, ' ', excerpt(word), ", and the file has ", count, " so far"));
    return static_cast<Index>(number > 0 ? number - 1 : size + number);
}

class Parser {
public:
    explicit Parser(std::size_t max_triangles) : max_triangles_(max_triangles) {}

    void take(Statement& statement) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "v")
            add_position(statement);
        else if (keyword == "vt")
            document_.uvs.push_back(
                {take_number_or_nan(statement), is_finished(statement) ? 0 : take_number_or_nan(statement)});
        else if (keyword == "vn")
            add_normal(statement);
        else if (keyword == "f")
            add_face(statement);
        else if (keyword == "s")
            smooth_ = statement.rest != "off" && statement.rest != "0";
        else if (keyword == "usemtl")
            use_material(statement);
        else if (keyword == "mtllib")
            add_libraries(statement);

        const std::size_t longest_list =
            std::max({document_.positions.size(), document_.uvs.size(), document_.normals.size()});
        if (triangles_ > max_triangles_ || longest_list > 3 * max_triangles_)
            throw Error(statement.origin, "model-too-large",
                        concat("the model passes the limit of ", max_triangles_, " triangles or ", 3 * max_triangles_,
                               " vertices"));
    }

    Document finish() {
        if (!document_.colors.empty())
            document_.colors.resize(document_.positions.size(), white);
        return std::move(document_);
    }

private:
    static constexpr Vec3 white{1, 1, 1};

    /// One more number is a weight, which only curves use; three more are a colour.
    void add_position(Statement& statement) {
        document_.positions.push_back(take_vector(statement));
        if (is_finished(statement))
            return;
        const double red = take_number(statement);
        if (is_finished(statement))
            return;
        const Vec3 color{red, take_number(statement), take_number(statement)};
        document_.colors.resize(document_.positions.size(), white);
        document_.colors.back() = std::max({color.x, color.y, color.z}) > 2 ? color / 255 : color;
    }

    /// One that is no number counts as none, so its face gets the normal of its plane.
    void add_normal(Statement& statement) {
        const Vec3 normal{take_number_or_nan(statement), take_number_or_nan(statement), take_number_or_nan(statement)};
        document_.normals.push_back(is_finite(normal) ? normal : Vec3{});
    }

    void add_libraries(Statement& statement) {
        do
            document_.libraries.push_back({std::string(take_name(statement)), statement.origin});
        while (!is_finished(statement));
    }

    /// "position", "position/uv", "position//normal" or "position/uv/normal".
    FaceCorner corner_of(std::string_view word, SourcePos origin) const {
        const auto take_part = [&] {
            const std::string_view part = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(word.size(), part.size() + 1));
            return part;
        };
        FaceCorner corner{.position = place_of(take_part(), document_.positions.size(), "vertex", origin)};
        if (const std::string_view uv = take_part(); !uv.empty())
            corner.uv = place_of(uv, document_.uvs.size(), "texture vertex", origin);
        if (!word.empty())
            corner.normal = place_of(word, document_.normals.size(), "normal", origin);
        return corner;
    }

    void add_face(Statement& statement) {
        Face face{static_cast<Index>(document_.corners.size()), 0, material_, smooth_, statement.origin.line};
        for (; !is_finished(statement) && face.corner_count <= max_triangles_ + 2; ++face.corner_count)
            document_.corners.push_back(corner_of(take_word(statement), statement.origin));
        if (face.corner_count < 3)
            throw Error(statement.origin, "bad-model", "a face needs three corners");
        triangles_ += face.corner_count - 2;
        document_.faces.push_back(face);
    }

    void use_material(Statement& statement) {
        const auto [known, fresh] = material_places_.try_emplace(std::string(take_name(statement)),
                                                                 static_cast<Index>(document_.materials.size()));
        if (fresh)
            document_.materials.push_back({known->first, statement.origin});
        material_ = known->second;
    }

    Document document_;
    std::map<std::string, Index> material_places_;
    std::size_t max_triangles_, triangles_ = 0;
    Index material_ = none;
    bool smooth_ = false;
};

}  // namespace

Document parse(std::string_view bytes, FileId file, std::size_t max_triangles) {
    Parser parser(max_triangles);
    for_each_statement(bytes, file, [&](Statement& statement) { parser.take(statement); });
    return parser.finish();
}

bool recognizes(std::string_view bytes) {
    constexpr std::size_t looked_at = 4096;
    bool found = false;
    for_each_statement(bytes.substr(0, looked_at), 0, [&](const Statement& statement) {
        found =
            found || statement.keyword == "mtllib" || (statement.keyword == "v" && parse_number(next_word(statement)));
    });
    return found;
}

}  // namespace levelc::obj
