#include "plugins/quake/fgd/inherit.hpp"

#include <levelc/text.hpp>

#include <map>

namespace levelc::fgd {
namespace {

std::size_t bytes_in(const Definition& definition) {
    std::size_t bytes = definition.model.size();
    for (const KeyDefinition& key : definition.keys) {
        bytes += sizeof key + key.key.size() + key.type.size() + key.label.size() + key.help.size();
        bytes += key.fallback ? key.fallback->size() : 0;
        for (const Choice& choice : key.choices)
            bytes += sizeof(Choice) + choice.value.size() + choice.label.size() + choice.help.size();
    }
    return bytes;
}

/// In ascending order; of those with one value, the first.
void sort_flags(std::vector<Choice>& flags) {
    const auto bits = [](const Choice& flag) { return parse_number<std::uint64_t>(flag.value).value_or(0); };
    std::ranges::stable_sort(flags, {}, bits);
    flags.erase(std::ranges::unique(flags, {}, bits).begin(), flags.end());
}

/// `sources` are the class itself, then its bases: the first to define a key wins. Inherited keys are listed first.
std::vector<KeyDefinition> merged_keys(const std::vector<const Definition*>& sources) {
    std::map<std::string_view, KeyDefinition> winners;
    for (const Definition* source : sources) {
        for (const KeyDefinition& key : source->keys) {
            const auto [winner, is_new] = winners.try_emplace(key.key, key);
            if (std::vector<Choice>& flags = winner->second.choices;
                !is_new && winner->second.type == "flags" && key.type == "flags")
                flags.insert(flags.end(), key.choices.begin(), key.choices.end());
        }
    }
    std::vector<KeyDefinition> keys;
    for (std::size_t i = 1; i <= sources.size(); ++i)
        for (const KeyDefinition& key : sources[i % sources.size()]->keys)
            if (auto winner = winners.extract(key.key))
                keys.push_back(std::move(winner.mapped()));
    for (KeyDefinition& key : keys)
        if (key.type == "flags")
            sort_flags(key.choices);
    return keys;
}

class Heritage {
public:
    Heritage(std::vector<Class>& classes, Diagnostics& diagnostics)
        : classes_(classes), diagnostics_(diagnostics), states_(classes.size(), State::waiting) {
        for (std::size_t i = 0; i < classes.size(); ++i) {
            const Definition& definition = classes[i].definition;
            (definition.kind == ClassKind::base ? bases_ : others_)[lower(definition.class_name)].push_back(i);
        }
    }

    /// Recurses into bases that come later in the file, at most max_base_depth deep.
    void resolve(std::size_t index, std::size_t depth) {
        if (states_[index] == State::done)
            return;
        Definition& definition = classes_[index].definition;
        if (depth > max_base_depth)
            throw Error(definition.origin, "fgd-limit",
                        concat("base classes are nested more than ", max_base_depth, " deep, which is the limit"));
        states_[index] = State::open;
        std::vector<const Definition*> sources = {&definition};
        for (const std::string& name : classes_[index].bases) {
            const std::optional<std::size_t> base = find(name, index);
            if (!base || states_[*base] == State::open) {
                diagnostics_.warn(definition.origin, "bad-base",
                                  concat("the base class ", excerpt(name),
                                         base ? " inherits from this one" : " is not defined", "; ignored"));
                continue;
            }
            resolve(*base, depth + 1);
            sources.push_back(&classes_[*base].definition);
            take_from(*sources.back(), definition);
        }
        definition.keys = merged_keys(sources);
        states_[index] = State::done;
    }

private:
    enum class State : std::uint8_t { waiting, open, done };
    using Namesakes = std::map<std::string, std::vector<std::size_t>>;  // by lower-case name; ascending

    /// A @BaseClass before any other; among namesakes, the last one above the heir, else the first below.
    std::optional<std::size_t> find(std::string_view name, std::size_t heir) const {
        for (const Namesakes* table : {&bases_, &others_}) {
            const auto found = table->find(lower(name));
            if (found == table->end())
                continue;
            const std::vector<std::size_t>& places = found->second;
            if (const auto above = std::ranges::lower_bound(places, heir); above != places.begin())
                return above[-1];
            if (const auto below = std::ranges::upper_bound(places, heir); below != places.end())
                return *below;
        }
        return std::nullopt;
    }

    void take_from(const Definition& base, Definition& heir) {
        inherited_bytes_ += bytes_in(base);
        if (inherited_bytes_ > max_inherited_bytes)
            throw Error(
                heir.origin, "fgd-limit",
                concat("inherited keys take more than ", max_inherited_bytes >> 20U, " MiB, which is the limit"));
        if (!heir.size)
            heir.size = base.size;
        if (!heir.color)
            heir.color = base.color;
        if (heir.model.empty())
            heir.model = base.model;
    }

    std::vector<Class>& classes_;
    Diagnostics& diagnostics_;
    std::vector<State> states_;
    Namesakes bases_, others_;
    std::size_t inherited_bytes_ = 0;
};

}  // namespace

std::vector<Definition> inherit(std::vector<Class> classes, Diagnostics& diagnostics) {
    Heritage heritage(classes, diagnostics);
    for (std::size_t i = 0; i < classes.size(); ++i)
        heritage.resolve(i, 0);

    std::vector<Definition> definitions;
    std::map<std::pair<std::string, ClassKind>, std::size_t> places;
    for (Class& each : classes) {
        Definition& definition = each.definition;
        const auto [place, is_new] = places.try_emplace({definition.class_name, definition.kind}, definitions.size());
        (is_new ? definitions.emplace_back() : definitions[place->second]) = std::move(definition);
    }
    return definitions;
}

}  // namespace levelc::fgd
