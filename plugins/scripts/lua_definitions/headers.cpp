#include "plugins/scripts/lua_definitions/headers.hpp"

#include <levelc/text.hpp>

#include <utility>

namespace levelc::scripts {
namespace {

constexpr std::string_view between_names = " \t*&;:";

/// "std::array<Vec3, 3> a{}, b = 0;" declares a and b.
std::vector<std::string> names_declared(std::string_view code) {
    if (const std::size_t pointer = code.find("(*"); pointer != std::string_view::npos)
        return {std::string(split(code.substr(pointer), "(*)").front())};
    std::string outside_brackets;
    int depth = 0;
    for (const char c : code) {
        depth += c == '<' || c == '{' || c == '(' ? 1 : 0;
        outside_brackets += depth == 0 ? c : ' ';
        depth -= c == '>' || c == '}' || c == ')' ? 1 : 0;
    }
    std::vector<std::string> names;
    for (const std::string_view declarator : split(outside_brackets, ","))
        if (const auto words = split(declarator.substr(0, declarator.find('=')), between_names); !words.empty())
            names.emplace_back(words.back());
    return names;
}

/// Of "enum class Look : int {" or "class SHARED Context : public Base {".
std::string name_opened(std::string_view code) {
    return std::string(split(code.substr(0, code.find_first_of(":{")), between_names).back());
}

void add_members(HeaderType& type, std::string_view code, const std::string& comment) {
    for (std::string& name : names_declared(code))
        type.members.push_back({std::move(name), comment});
}

bool is_data(std::string_view code) {
    const std::size_t call = code.find('(');
    const bool is_function =
        call < code.find_first_of("={") && !code.substr(call).starts_with("(*") && code.find('<') > call;
    return code.ends_with(';') && !is_function && !code.starts_with("friend ") && !code.starts_with("static ");
}

}  // namespace

HeaderTypes types_in_headers(std::string_view text) {
    HeaderTypes types;
    std::string open, comment;  // the type that this line is in, and the comment above the line
    std::string_view keyword;
    for (const std::string_view line : split(text, "\r\n")) {
        const std::size_t slashes = std::min(line.find("//"), line.size());
        const std::string_view code = trimmed(line.substr(0, slashes)), remark = line.substr(slashes);
        if (remark.starts_with("///") || (!code.empty() && !remark.empty()))
            append(comment, comment.empty() ? "" : " ",
                   trimmed(remark.substr(std::min(remark.find(' '), remark.size()))));
        if (code.empty())
            continue;
        const std::string said = std::exchange(comment, {});
        if (code.starts_with("enum ") && code.ends_with("};")) {
            HeaderType& type = types[open + name_opened(code)] = {said};
            add_members(type, split(code, "{}")[1], "");
        } else if (line.ends_with('{') &&
                   (line.starts_with("struct ") || line.starts_with("class ") || line.starts_with("enum "))) {
            keyword = split(line).front();
            types[open = name_opened(code)] = {said};
        } else if (line.starts_with("};")) {
            open.clear();
        } else if (open.empty() || line.starts_with("     ")) {
            continue;
        } else if (keyword == "class" && code.find('(') != std::string_view::npos) {
            types[open].members.push_back(
                {std::string(split(code.substr(0, code.find('(')), between_names).back()), said});
        } else if (keyword == "enum" || (keyword == "struct" && is_data(code))) {
            add_members(types[open], code, said);
        }
    }
    return types;
}

}  // namespace levelc::scripts
