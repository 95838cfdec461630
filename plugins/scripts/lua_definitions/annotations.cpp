#include "plugins/scripts/lua_definitions/annotations.hpp"

#include "plugins/scripts/sdk_types/type.hpp"

#include <levelc/context.hpp>

#include <set>

namespace levelc::scripts {
namespace {

constexpr std::string_view heading = R"(---@meta
-- levelc's data, as scripts see it; levelc.lua has the functions. This is made from the headers of the SDK, so where a
-- comment speaks of `none` or null, a script has nil, and where it counts a list from 0, a script counts from 1.
)";

std::string lua_name_of(const Type& type);

/// "Entity" or "Integer", to which "List" is added.
std::string list_name_of(const Type& list) {
    std::string element = lua_name_of(list.element());
    element.erase(0, element.find('.') + 1);
    element[0] = static_cast<char>(element[0] & ~0x20);
    return concat("levelc.", element, "List");
}

std::string lua_name_of(const Type& type) {
    switch (type.kind) {
        case Kind::flag:
            return "boolean";
        case Kind::integer:
        case Kind::index:
        case Kind::limit:
            return "integer";
        case Kind::number:
            return "number";
        case Kind::text:
        case Kind::bytes:
            return "string";
        case Kind::vec2:
            return "levelc.Vec2";
        case Kind::vec3:
            return "levelc.Vec3";
        case Kind::image:
            return "levelc.Image";
        case Kind::list:
            return list_name_of(type);
        case Kind::optional:
            return lua_name_of(type.element());
        default:
            return concat("levelc.", type.name);
    }
}

std::string in_lua_words(std::string comment) {
    for (std::size_t at = comment.find("::"); at != std::string::npos; at = comment.find("::"))
        comment.replace(at, 2, ".");
    return comment;
}

std::string comment_on(const HeaderType& type, std::string_view member) {
    const auto found = std::ranges::find(type.members, member, &HeaderMember::name);
    return found != type.members.end() ? in_lua_words(found->comment) : "";
}

std::string field_line(const Type& record, const Field& field, const std::string& comment) {
    const Type& type = field.type();
    const bool may_be_nil =
        type.may_be_none || type.kind == Kind::optional || type.kind == Kind::image || type.kind == Kind::limit;
    const bool may_be_auto = record.name == "Target" && type.kind == Kind::optional;
    const bool is_spelled = record.name == "Option" && field.name == "fallback";
    const std::string remark =
        concat(type.kind == Kind::index ? "(from 1) " : "", field.is_derived ? "(read-only) " : "", comment);
    return concat("---@field ", field.name, may_be_nil ? "? " : " ", lua_name_of(type), may_be_auto ? "|\"auto\"" : "",
                  is_spelled ? "|number|boolean" : "", remark.empty() ? "" : " # ", trimmed(remark), '\n');
}

std::string list_class(const Type& list) {
    const std::string name = lua_name_of(list), element = lua_name_of(list.element());
    return concat("\n---@class ", name, "\n---@field [integer] ", element, "\n---@field add fun(self: ", name,
                  ", element: ", element, "): integer # Appends a copy, and returns its number.\n",
                  "---@field remove_if fun(self: ", name, ", unwanted: fun(element: ", element,
                  ", number: integer): any): integer # Returns how many have gone.\n");
}

}  // namespace

std::string annotations_for(const HeaderTypes& headers) {
    std::string text(heading);
    std::set<std::string> lists{list_class(type_of<std::vector<Diagnostic>>()),
                                list_class(type_of<std::vector<TextureFacts>>())};
    for (const Type* const type : named_types()) {
        const auto found = headers.find(type->name);
        const HeaderType header = found != headers.end() ? found->second : HeaderType();
        append(text, '\n', header.comment.empty() ? "" : concat("---", in_lua_words(header.comment), '\n'),
               type->kind == Kind::word ? "---@alias " : "---@class ", lua_name_of(*type), '\n');
        for (const std::string_view word : type->words) {
            const std::string comment = comment_on(header, word);
            append(text, "---| \"", word, comment.empty() ? "\"" : "\" # ", comment, '\n');
        }
        for (const Field& field : type->fields) {
            if (field.type().kind != Kind::function)  // those have their parameters in levelc.lua
                text += field_line(*type, field, comment_on(header, field.name));
            if (field.type().kind == Kind::list)
                lists.insert(list_class(field.type()));
        }
    }
    for (const std::string& list : lists)
        text += list;
    return text;
}

}  // namespace levelc::scripts
