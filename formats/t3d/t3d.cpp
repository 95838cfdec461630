#include "formats/t3d/t3d.hpp"

#include <levelc/encoding.hpp>
#include <levelc/text.hpp>

namespace levelc::t3d {
namespace {

using unreal::Actor;
using unreal::member;
using unreal::Poly;

/// One line: `Key=rest` or `Key rest`.
struct Statement {
    std::string_view key, rest;
    bool assigns = false;
};

Statement split_statement(std::string_view line) {
    const auto end = std::find_if(line.begin(), line.end(), [](char c) { return c == '=' || is_blank(c); });
    const std::string_view key(line.begin(), end), rest = trimmed({end, line.end()});
    const bool assigns = rest.starts_with('=');
    return {key, assigns ? trimmed(rest.substr(1)) : rest, assigns};
}

bool is(std::string_view word, std::string_view keyword) { return equal_ignoring_case(word, keyword); }

bool is_remark(std::string_view line) { return line.empty() || line.starts_with(';') || line.starts_with("//"); }

std::string_view take_line(std::string_view& text) { return trimmed(take_text_line(text)); }

/// Editor 0.84 writes a brush's settings as statements of its own; this respells them as properties.
void modernize(Actor& brush) {
    const std::string settings(text_of(brush, "Settings")), scale(text_of(brush, "Scale"));
    const Vec3 location =
        unreal::parse_triple(text_of(brush, "Location")) + unreal::parse_triple(text_of(brush, "PostPivot"));
    const auto add = [&](std::string key, std::string_view value) {
        brush.properties.push_back({std::move(key), std::string(value), brush.origin});
    };
    const std::string_view operation = member(settings, "CSG").value_or("1");  // a brush saved alone has none
    if (operation == "1" || operation == "2")
        add("CsgOper", operation == "1" ? "CSG_Add" : "CSG_Subtract");
    add("PolyFlags", member(settings, "PolyFlags").value_or("0"));
    add("MainScale", scale);
    add("Location", concat(location.x, ',', location.y, ',', location.z));
}

class Parser {
public:
    Parser(FileId file, Diagnostics& diagnostics) : position_{.file = file}, diagnostics_(diagnostics) {}

    std::vector<Actor> run(std::string_view text) {
        bool any_block = false;
        while (!text.empty()) {
            ++position_.line;
            const std::string_view line = take_line(text);
            if (is_remark(line))
                continue;
            const Statement statement = split_statement(line);
            if (is(statement.key, "Begin") && !statement.assigns)
                begin(split_statement(statement.rest));
            else if (is(statement.key, "End") && !statement.assigns)
                end(split_statement(statement.rest).key);
            else if (!open_.empty())
                read(statement);
            else if (!any_block)
                fail("not-t3d", concat("expected \"Begin Map\" or \"Begin PolyList\", but found ", excerpt(line)));
            else
                diagnostics_.warn(position_, "stray-text", concat(excerpt(line), " is outside any block; ignored"));
            any_block = true;
        }
        if (!any_block)
            fail("not-t3d", "the file is empty");
        finish();
        return std::move(actors_);
    }

private:
    enum class Kind : std::uint8_t { container, actor, old_brush, shape, polygon, skipped };

    struct Block {
        Kind kind;
        std::string_view name;
        std::uint32_t line;
    };

    [[noreturn]] void fail(std::string_view code, const std::string& message) const {
        throw Error(position_, code, message);
    }

    Kind kind_of(std::string_view name) const {
        const Kind outer = open_.empty() ? Kind::container : open_.back().kind;
        const bool is_shape = is(name, "Brush") || is(name, "PolyList");
        if (outer == Kind::skipped)
            return Kind::skipped;
        if (outer == Kind::polygon || (outer != Kind::container && is(name, "Actor")))
            fail("unclosed-block", unclosed());
        if (outer != Kind::container)
            return is_shape ? Kind::shape : is(name, "Polygon") ? Kind::polygon : Kind::skipped;
        if (is(name, "Map") || is(name, "Level") || is(name, "ActorList"))
            return Kind::container;
        return is(name, "Actor") ? Kind::actor : is_shape ? Kind::old_brush : Kind::skipped;
    }

    std::string unclosed() const {
        const Block& block = open_.back();
        return concat("the ", excerpt(block.name), " block that begins on line ", block.line, " has no End");
    }

    void begin(const Statement& header) {
        if (open_.size() == max_nesting)
            fail("limit", concat("blocks are nested more than ", max_nesting, " deep, which is the limit"));
        const Kind kind = kind_of(header.key);
        open_.push_back({kind, header.key, position_.line});
        if (kind == Kind::actor || kind == Kind::old_brush)
            begin_actor(header.rest, kind == Kind::actor ? "" : "Brush");
        else if (kind == Kind::polygon)
            begin_polygon(header.rest);
    }

    void begin_actor(std::string_view attributes, std::string_view default_class) {
        if (actors_.size() == max_actors)
            fail("limit", concat("the file has more than ", max_actors, " actors, which is the limit"));
        const std::string_view path = member(attributes, "Class").value_or(default_class);
        actors_.push_back({.class_name = std::string(path.substr(path.rfind('.') + 1)),
                           .name = std::string(member(attributes, "Name").value_or(default_class)),
                           .origin = position_});
    }

    void begin_polygon(std::string_view attributes) {
        count_statement();
        Poly& polygon = actors_.back().polygons.emplace_back();
        polygon.origin = position_;
        polygon.vertices.reserve(4);
        unreal::Skin& skin = polygon.skin;
        if (const auto texture = member(attributes, "Texture"); texture && !is(*texture, "None"))
            skin.texture = *texture;
        if (skin.texture.find('.') != std::string::npos) {
            const auto parts = split(skin.texture, ".");
            skin.package = parts.size() > 1 ? parts.front() : "";
            skin.group = parts.size() > 2 ? parts[parts.size() - 2] : "";
        }
        const std::string_view flags = member(attributes, "Flags").value_or("0");
        if (!unreal::parse_flags(flags))
            fail("bad-number", concat("expected a whole number for Flags, but found ", excerpt(flags)));
        skin.flags = *unreal::parse_flags(flags);
    }

    void end(std::string_view name) {
        if (open_.empty())
            fail("stray-end", concat("this End of ", excerpt(name), " has no Begin"));
        if (!is(name, open_.back().name))
            fail("unclosed-block", unclosed());
        if (open_.back().kind == Kind::old_brush)
            modernize(actors_.back());
        open_.pop_back();
    }

    void finish() {
        if (open_.empty())
            return;
        if (open_.back().kind != Kind::container)
            fail("truncated", concat("the file ends too soon: ", unclosed()));
        diagnostics_.warn(position_, "truncated", concat(unclosed(), "; the file may have been cut short"));
    }

    void read(const Statement& statement) {
        const Kind kind = open_.back().kind;
        if (kind == Kind::polygon) {
            read_into(actors_.back().polygons.back(), statement);
        } else if (kind == Kind::old_brush || (kind == Kind::actor && statement.assigns && !statement.key.empty())) {
            count_statement();
            actors_.back().properties.push_back({std::string(statement.key), std::string(statement.rest), position_});
        } else if (kind != Kind::skipped && is(statement.key, "Vertex")) {
            fail("stray-text", "this Vertex is outside any Polygon block");
        }
    }

    void read_into(Poly& polygon, const Statement& statement) const {
        const auto& [key, rest, assigns] = statement;
        if (is(key, "Vertex"))
            polygon.vertices.push_back(vector(rest));
        else if (is(key, "Origin"))
            polygon.skin.base = vector(rest);
        else if (is(key, "TextureU"))
            polygon.skin.u = vector(rest);
        else if (is(key, "TextureV"))
            polygon.skin.v = vector(rest);
        else if (is(key, "Pan"))
            polygon.skin.pan = {number(member(rest, "U").value_or("0")), number(member(rest, "V").value_or("0"))};
    }

    double number(std::string_view word) const {
        const auto value = unreal::parse_real(word);
        if (!value)
            fail("bad-number", concat("expected a number, but found ", excerpt(word)));
        return *value;
    }

    /// `1,2,3` or `X=1 Y=2 Z=3`.
    Vec3 vector(std::string_view text) const {
        const auto separates = [](char c) { return c == ',' || is_blank(c); };
        Vec3 result;
        auto at = text.begin();
        std::size_t axis = 0;
        for (; axis < 3 && at != text.end(); ++axis) {
            const auto word_end = std::find_if(at, text.end(), separates);
            const std::string_view word(at, word_end);
            const bool named = word.size() > 2 && word[1] == '=' && lower(word[0]) == "xyz"[axis];
            result[axis] = number(word.substr(named ? 2 : 0));
            at = std::find_if_not(word_end, text.end(), separates);
        }
        if (axis < 3 || at != text.end())
            fail("bad-number", concat("expected three numbers with decimal points, but found ", excerpt(text)));
        return result;
    }

    void count_statement() {
        if (++statements_ > max_statements)
            fail("limit",
                 concat("the file has more than ", max_statements, " properties and polygons, which is the limit"));
    }

    SourcePos position_;
    Diagnostics& diagnostics_;
    std::vector<Block> open_;
    std::vector<Actor> actors_;
    std::size_t statements_ = 0;
};

}  // namespace

bool recognizes(std::string_view bytes) {
    constexpr std::size_t preamble = 4096;
    std::string storage;
    for (std::string_view text = plain_text(bytes.substr(0, preamble), storage); !text.empty();) {
        const std::string_view line = take_line(text);
        if (is_remark(line))
            continue;
        const Statement statement = split_statement(line);
        const std::string_view block = split_statement(statement.rest).key;
        return is(statement.key, "Begin") &&
               (is(block, "Map") || is(block, "Actor") || is(block, "Brush") || is(block, "PolyList"));
    }
    return false;
}

std::vector<Actor> parse(std::string_view bytes, FileId file, Diagnostics& diagnostics) {
    if (bytes.size() > max_file_bytes)
        throw Error({.file = file}, "limit", concat("the file is larger than the limit of ", max_file_bytes, " bytes"));
    std::string storage;
    return Parser(file, diagnostics).run(plain_text(bytes, storage));
}

}  // namespace levelc::t3d
