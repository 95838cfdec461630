#include "framework/passes/props/clips.hpp"

#include "framework/game/rule_values.hpp"

namespace levelc::passes {
namespace {

ClipChoice parse_clip_choice(const Value& value, std::string_view name) {
    ClipChoice choice{.name = std::string(name), .origin = value.origin};
    if (value.kind == Value::Kind::scalar && !value.text.empty()) {
        choice.pattern = value.text;
        return choice;
    }
    const std::vector<Value>& items = value.items;
    const auto frame = [&](std::size_t i) { return i < items.size() ? parse_integer(items[i].text).value_or(-1) : -1; };
    choice.rate = items.size() == 3 ? game::number_in(items[2]) : 0;
    if (name.empty() || items.size() > 3 || frame(0) < 0 || frame(1) < frame(0) ||
        (items.size() == 3 && (choice.rate < 0.01 || choice.rate > 1000)))
        game::refuse_rule(value,
                          "a clip is one of the model's by its name, or NAME: [FIRST, LAST] for some of its frames, "
                          "with their rate as a third number if you wish");
    choice.first = static_cast<std::size_t>(frame(0));
    choice.last = static_cast<std::size_t>(frame(1));
    return choice;
}

/// Each with its frames' numbers.
std::string clips_in_words(std::span<const Clip> clips) {
    constexpr std::size_t most_names = 40;
    std::string words;
    for (std::size_t first = 0; const Clip& clip : clips.first(std::min(clips.size(), most_names))) {
        append(words, first > 0 ? ", " : "", excerpt(clip.name), " [", first, ", ", first + clip.frames.size() - 1,
               ']');
        first += clip.frames.size();
    }
    return clips.empty() ? "none" : concat(words, clips.size() > most_names ? ", ..." : "");
}

/// Nothing if the model has too few frames.
std::optional<Clip> clip_of_frames(std::span<const Clip> clips, const ClipChoice& choice) {
    Clip cut{.name = choice.name, .rate = choice.rate};
    for (std::size_t number = 0; const Clip& clip : clips) {
        for (const std::vector<Vec3>& frame : clip.frames) {
            if (number >= choice.first) {
                cut.frames.push_back(frame);
                cut.rate = cut.rate > 0 ? cut.rate : clip.rate;
            }
            if (number++ == choice.last)
                return cut;
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<ClipChoice> parse_clip_choices(const Value& clips) {
    if (clips.kind == Value::Kind::scalar)
        return {parse_clip_choice(clips, "")};
    std::vector<ClipChoice> choices;
    choices.reserve(clips.items.size());
    for (const Value& item : clips.items)
        choices.push_back(parse_clip_choice(item, clips.kind == Value::Kind::map ? item.key : ""));
    return choices;
}

std::vector<Clip> pick_clips(const Mesh& model, std::span<const ClipChoice> choices, Diagnostics& diagnostics) {
    std::vector<Clip> picked;
    const auto pick = [&](Clip clip, const std::string& name) {
        clip.name = name.empty() ? clip.name : name;
        if (std::ranges::count(picked, clip.name, &Clip::name) == 0)
            picked.push_back(std::move(clip));
        return true;
    };
    for (const ClipChoice& choice : choices) {
        bool found = choice.pattern == "*";
        if (choice.pattern.empty())
            if (std::optional<Clip> cut = clip_of_frames(model.clips, choice))
                found = pick(std::move(*cut), choice.name);
        for (const Clip& clip : model.clips)
            if (!choice.pattern.empty() && game::matches_pattern(choice.pattern, clip.name))
                found = pick(clip, choice.name);
        if (!found)
            diagnostics.warn(
                choice.origin, "missing-clip",
                concat("the model ", excerpt(model.name), " has no ",
                       choice.pattern.empty() ? concat("frame ", choice.last) : "clip " + excerpt(choice.pattern),
                       "; it has ", clips_in_words(model.clips)));
    }
    return picked;
}

}  // namespace levelc::passes
