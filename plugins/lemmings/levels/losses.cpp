#include "plugins/lemmings/levels/losses.hpp"

#include <levelc/json.hpp>

namespace levelc::lemmings {
namespace {

template <class Item>
std::vector<Item> distinct(std::vector<Item> items) {
    std::ranges::sort(items);
    items.erase(std::unique(items.begin(), items.end()), items.end());
    return items;
}

/// "a, b, c and 4 more"
template <class Item>
std::string first_few(const std::vector<Item>& items, std::size_t shown) {
    std::string text;
    for (std::size_t i = 0; i < std::min(items.size(), shown); ++i)
        append(text, i > 0 ? ", " : "", items[i]);
    if (items.size() > shown)
        append(text, " and ", items.size() - shown, " more");
    return text;
}

}  // namespace

void Losses::add(SourcePos origin, std::string_view code, std::string_view what, std::string_view remedy,
                 std::string subject) {
    constexpr std::size_t longest_subject = 60;
    auto loss = std::ranges::find(losses_, what, &Loss::what);
    if (loss == losses_.end())
        loss = losses_.insert(loss, {std::string(code), std::string(what), std::string(remedy)});
    loss->origins.push_back(origin);
    subject.resize(std::min(subject.size(), longest_subject));
    if (!subject.empty())
        loss->subjects.push_back(std::move(subject));
}

void Losses::report(Context& context, std::string_view name) const {
    constexpr std::size_t shown_subjects = 4, shown_places = 12;
    JsonWriter json;
    json.open('[');
    for (const Loss& loss : losses_) {
        const bool by_line = loss.origins.front().offset == none;
        const auto place_of = [&](const SourcePos& origin) { return by_line ? origin.line : origin.offset; };
        std::vector<std::uint32_t> places;
        for (const SourcePos& origin : loss.origins)
            if (by_line ? origin.line != 0 : origin.offset != none)
                places.push_back(place_of(origin));
        places = distinct(std::move(places));

        std::string message = loss.what;
        if (!loss.subjects.empty())
            append(message, " (", first_few(distinct(loss.subjects), shown_subjects), ')');
        if (places.size() > 1)
            append(message, by_line ? ", on lines " : ", at offsets ", first_few(places, shown_places));
        append(message, "; ", loss.remedy);
        const auto first = places.empty() ? loss.origins.begin() : std::ranges::find(loss.origins, places[0], place_of);
        context.warn(*first, loss.code, std::move(message));

        json.open('{').field("code", loss.code).field("what", loss.what).key(by_line ? "lines" : "offsets").open('[');
        for (const std::uint32_t place : places)
            json.value(place);
        json.close().close();
    }
    context.measure(concat("lemmings.", name), json.close().text());
}

SourcePos origin_of(const nxlv::Header& header, std::string_view key) {
    const Property* property = nxlv::find(header.source.entry, key);
    return property != nullptr ? property->origin : origin_of(header);
}

std::string full_name(const nxlv::Piece& piece) {
    return concat(piece.style, piece.style.empty() ? "" : ":", piece.name);
}

}  // namespace levelc::lemmings
