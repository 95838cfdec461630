#include "plugins/ds/html/page.hpp"

#include "formats/base64/base64.hpp"
#include "plugins/ds/html/page_files.hpp"

#include <zlib.h>
#include <boost/algorithm/string/replace.hpp>

#include <map>
#include <new>

namespace levelc::html {
namespace {

std::string deflated(std::string_view bytes) {
    uLongf size = compressBound(static_cast<uLong>(bytes.size()));
    std::string packed(size, '\0');
    if (compress2(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(bytes.data()),
                  static_cast<uLong>(bytes.size()), Z_BEST_SPEED) != Z_OK)
        throw std::bad_alloc();  // with room for the bound, nothing else can go wrong
    packed.resize(size);
    return packed;
}

/// For between tags, where only these two mean anything.
std::string as_html_text(std::string_view bytes) {
    return boost::replace_all_copy(boost::replace_all_copy(to_utf8(bytes), "&", "&amp;"), "<", "&lt;");
}

/// JSON has a `<` only in its strings, and without any, nothing in them can end the script element.
std::string as_script_text(std::string_view json) {
    std::string text;
    for (const char c : json)
        text += c == '<' ? std::string_view("\\u003c") : std::string_view(&c, 1);
    return text;
}

}  // namespace

std::string page_of(std::string_view name, const PageData& data) {
    const std::map<std::string_view, std::string> slots{{"name", as_html_text(name)},
                                                        {"style", std::string(page_style())},
                                                        {"level", as_script_text(data.json.text())},
                                                        {"arrays", base64::encode(deflated(data.block))},
                                                        {"script", page_script()}};
    // In one sweep, so that what fills a slot is never searched for slots.
    std::string page;
    std::string_view rest = page_html();
    for (std::size_t start = 0; (start = rest.find("{{")) != std::string_view::npos;) {
        const std::size_t end = rest.find("}}", start);
        append(page, rest.substr(0, start), slots.at(rest.substr(start + 2, end - start - 2)));
        rest.remove_prefix(end + 2);
    }
    page += rest;
    return page;
}

}  // namespace levelc::html
