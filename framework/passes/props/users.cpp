#include "framework/passes/props/users.hpp"

#include "framework/passes/entities/records.hpp"

#include <levelc/entity.hpp>

#include <set>

namespace levelc::passes {
namespace {

/// The entities of one class that name a model which nothing draws.
struct Undrawn {
    std::string_view class_name{};
    const Property* key = nullptr;  // of the first
    std::size_t count = 0;
};

void count_if_undrawn(const Entity& entity, const PropTraits& traits, std::map<std::string_view, Undrawn>& undrawn) {
    for (const std::string& key : traits.file_keys) {
        if (const Property* file = find_property(entity, key);
            file != nullptr && game::matches_any(traits.files, trimmed(file->value))) {
            ++undrawn.try_emplace(base_class(entity), Undrawn{base_class(entity), file}).first->second.count;
            return;
        }
    }
}

/// The advice is for the most frequent classes. It is meant to be pasted into a shell, so it takes only plain names.
void mention_undrawn(const std::map<std::string_view, Undrawn>& by_class, Diagnostics& diagnostics) {
    constexpr std::size_t most_classes = 3, longest_name = 64;
    const auto is_plain = [](char c) { return c == '_' || is_digit(c) || (lower(c) >= 'a' && lower(c) <= 'z'); };
    std::vector<Undrawn> classes;
    std::size_t count = 0;
    for (const auto& [name, undrawn] : by_class) {
        count += undrawn.count;
        if (!name.empty() && name.size() <= longest_name && std::ranges::all_of(name, is_plain))
            classes.push_back(undrawn);
    }
    if (classes.empty())
        return;
    std::ranges::stable_sort(classes, std::greater(), &Undrawn::count);
    classes.resize(std::min(classes.size(), most_classes));
    std::string rules;
    for (const Undrawn& undrawn : classes)
        append(rules, rules.empty() ? "" : ", ", undrawn.class_name, ": {key: ", undrawn.key->key, '}');
    const std::string_view which = classes.size() < by_class.size() ? "the most frequent classes" : "them";
    diagnostics.note(classes[0].key->origin, "model-not-drawn",
                     concat("no rule draws the models that ", counted(count, "entity names", "entities name"),
                            "; to place ", which, " as scenery, add --set 'models.props={", rules, "}'"));
}

void warn_of_unread_keys(const Entity& entity, const PropTraits& traits, std::set<std::string_view>& mentioned,
                         Diagnostics& diagnostics) {
    for (const std::string& key : traits.unread_keys)
        if (number_of(entity, key).value_or(0) != 0 && mentioned.insert(key).second)
            diagnostics.warn(find_property(entity, key)->origin, "unread-model-key",
                             concat(excerpt(key), " is not honoured; a prop has its first frame and skin"));
}

}  // namespace

std::vector<ModelUser> model_users(const Scene& scene, const PropOptions& options, Run& run) {
    static const ModelRule by_its_keys{.by_file_keys = true};
    std::vector<ModelUser> users;
    std::map<std::string_view, Undrawn> undrawn;
    std::set<std::string_view> unread;
    std::size_t typed = 0;
    for (const Record& record : scene.records) {
        const Entity& entity = scene.entities[record.entity];
        if (is_static(entity))
            continue;
        const ModelRule* rule = find_model_rule(options.rules, base_class(entity));
        const PropTraits traits = prop_traits(entity, options.game_rules, scene.behaviour.family);
        if (rule != nullptr || (traits.placed && record.type == untyped)) {
            users.push_back({record.entity, rule != nullptr ? rule : &by_its_keys, traits});
            warn_of_unread_keys(entity, traits, unread, run.diagnostics);
        } else if (traits.placed) {
            ++typed;
        } else if (record.type == untyped) {
            count_if_undrawn(entity, traits, undrawn);
        }
    }
    run.log.leave_out(typed, "model of a numbered entity", "models of numbered entities", "models.props");
    mention_undrawn(undrawn, run.diagnostics);
    return users;
}

std::optional<bool> prop_collides(const Scene& scene, Index entity, const PropOptions& options) {
    const Entity& prop = scene.entities[entity];
    if (const std::optional<double> own = number_of(prop, "_collide"))
        return *own != 0;
    const ModelRule* rule = find_model_rule(options.rules, base_class(prop));
    const bool is_solid =
        (rule != nullptr && rule->collides) ||
        (spawnflags_of(prop) & prop_traits(prop, options.game_rules, scene.behaviour.family).solid_flags) != 0;
    return is_solid ? std::optional(true) : std::nullopt;
}

}  // namespace levelc::passes
