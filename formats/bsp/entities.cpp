// The entity lump is a .map without brushes or comments: blocks of quoted keys and values.
#include "formats/bsp/parts.hpp"

namespace levelc::bsp {
namespace {

class EntityText {
public:
    explicit EntityText(const Lump& lump) : lump_(lump), text_(lump.bytes().substr(0, lump.bytes().find('\0'))) {}

    /// The next character that counts; zero at the end.
    char peek() {
        while (at_ < text_.size() && (is_blank(text_[at_]) || text_.substr(at_, 2) == "//"))
            at_ = is_blank(text_[at_]) ? at_ + 1 : std::min(text_.find('\n', at_), text_.size());
        return at_ < text_.size() ? text_[at_] : '\0';
    }

    SourcePos position() {
        peek();
        return at_offset(lump_.file, lump_.offset + at_);
    }

    void expect(char wanted, std::string_view what) {
        if (peek() != wanted)
            throw Error(position(), "bad-entities", concat("the entities need ", what, " here"));
        ++at_;
    }

    /// A folder's name may end in a backslash, so that escapes a quote only if the line goes on.
    std::string quoted(std::string_view what) {
        const SourcePos origin = position();
        expect('"', what);
        const auto is_escaped = [&](std::size_t quote) {
            return text_[quote - 1] == '\\' && text_.substr(quote + 1, 1).find_first_not_of("\r\n") == 0;
        };
        std::size_t end = text_.find('"', at_);
        while (end != std::string_view::npos && is_escaped(end))
            end = text_.find('"', end + 1);
        if (end == std::string_view::npos)
            throw Error(origin, "bad-entities", "this text of an entity has no closing quote");
        const std::size_t start = std::exchange(at_, end + 1);
        return std::string(text_.substr(start, end - start));
    }

private:
    const Lump& lump_;
    std::string_view text_;
    std::size_t at_ = 0;
};

}  // namespace

std::vector<Entity> read_entities(const Lump& lump) {
    std::vector<Entity> entities;
    std::size_t keys = 0;
    for (EntityText text(lump); text.peek() != '\0';) {
        Entity& entity = entities.emplace_back(Entity{.origin = text.position()});
        require_within(entities.size(), limits::entities, "entities", entity.origin);
        text.expect('{', "a \"{\"");
        while (text.peek() != '}') {
            const SourcePos origin = text.position();
            require_within(++keys, limits::keys, "keys", origin);
            Property property{text.quoted("a key in quotes, or a \"}\""), text.quoted("a value in quotes"), origin};
            if (property.key == "classname")
                entity.class_name = std::move(property.value);
            else
                entity.properties.push_back(std::move(property));
        }
        text.expect('}', "a \"}\"");
    }
    return entities;
}

}  // namespace levelc::bsp
