// A face starts as its reader left it, and each of these may then change it, so that a later one wins:
//
//     game.textures (its name, script and flags)  ->  its image's alpha  ->  the profile's `surfaces`
//
// A game rule does not bring back a face that an earlier one hid, unless it says
// `drawn: true`: caulk with a water flag is still caulk; nor does a script change a tool that its name gave away. And
// an image speaks only for a face that is otherwise a plain wall, so a sky stays a sky, and a tool whose editor image
// is faint stays that tool.
#include "framework/passes/materials/classify.hpp"

#include "framework/game/rule_values.hpp"

#include <levelc/contract.hpp>
#include <levelc/entity.hpp>

namespace levelc::passes {
namespace {

/// A script says this of a surface that the game draws solid, whatever its image's alpha holds.
constexpr std::string_view opaque_script = "stages opaque";

struct Rulebook {
    std::vector<const TextureRule*> game{};  // those that hold in the level's game
    std::span<const SurfaceRule> profile{};
    const Entity* world = nullptr;
};

/// A material as its reader left it, with what is known of it.
struct Subject {
    const Material* material = nullptr;
    std::vector<const TextureRule*> rules{};  // the game rules that its name does not rule out
    TextureFacts facts{};
};

struct Verdict {
    FaceTraits traits{};
    std::string reasons{};
    std::span<const std::string> opacity_keys{};
    bool ignores_alpha = false;
};

std::string_view last_part(std::string_view name) { return name.substr(name.find_last_of("/\\") + 1); }

/// With a slash before it, so that a pattern can ask for a name that has no folder.
std::string rooted_name(std::string_view name) {
    constexpr std::string_view folder = "/textures/";
    std::string rooted = concat('/', name);
    std::ranges::replace(rooted, '\\', '/');
    return starts_ignoring_case(rooted, folder) ? rooted.substr(folder.size() - 1) : rooted;
}

std::vector<const TextureRule*> rules_by_name(const Material& material, const Rulebook& book) {
    const std::string rooted = rooted_name(material.name);
    const std::string_view whole = std::string_view(rooted).substr(1), last = last_part(rooted);
    const auto fits = [&](std::string_view pattern) {
        const std::size_t slash = pattern.find('/');
        return game::matches_pattern(pattern, slash == std::string_view::npos ? last : slash == 0 ? rooted : whole);
    };
    std::vector<const TextureRule*> rules;
    for (const TextureRule* rule : book.game)
        if (!rule->patterns || (!material.plain_name && std::ranges::any_of(*rule->patterns, fits)))
            rules.push_back(rule);
    return rules;
}

bool fits_face(const TextureRule& rule, const TextureFacts& facts, const FaceFlags& flags) {
    const auto is_in_script = [&](const std::string& pattern) {
        return std::ranges::any_of(facts.words,
                                   [&](const std::string& word) { return game::matches_pattern(pattern, word); });
    };
    return (rule.contents_flags == 0 || (flags.contents & rule.contents_flags) != 0) &&
           (rule.surface_flags == 0 || (flags.surface & rule.surface_flags) != 0) &&
           (flags.surface & rule.not_surface_flags) == 0 && std::ranges::all_of(rule.script, is_in_script);
}

bool fits_name(const SurfaceRule& rule, std::string_view name) {
    return game::matches_any(rule.patterns, name) || game::matches_any(rule.patterns, last_part(name));
}

/// Notes the reason only if something that a mapper would notice changes.
template <class... Words>
void amend(Verdict& verdict, const SurfaceChange& change, const Words&... reason) {
    const FaceTraits before = verdict.traits;
    apply(change, verdict.traits);
    const FaceTraits& after = verdict.traits;
    if (after.surface != before.surface || after.opacity != before.opacity || after.two_sided != before.two_sided)
        append(verdict.reasons, verdict.reasons.empty() ? "" : ", then ", reason...);
}

Verdict by_game_rules(const Subject& subject, const FaceFlags& flags) {
    const Material& material = *subject.material;
    Verdict verdict{{.surface = material.surface,
                     .opacity = material.opacity,
                     .liquid = material.surface.liquid,
                     .two_sided = material.two_sided}};
    if (verdict.traits != FaceTraits{})
        verdict.reasons = "the level's file";
    const bool reader_knows_better = material.surface.look != Look::opaque;
    for (const TextureRule* rule : subject.rules) {
        const Contents contents = verdict.traits.surface.contents;
        const bool is_tool = contents != Contents::solid && contents != Contents::liquid;
        if (!fits_face(*rule, subject.facts, flags) || (is_tool && !rule->script.empty()))
            continue;
        SurfaceChange change = rule->change;
        if (rule->patterns && reader_knows_better)
            change = {.liquid = change.liquid};
        else if (!verdict.traits.surface.drawn)
            change.drawn = change.drawn.value_or(false);
        const bool names_script =
            !rule->script.empty() && verdict.reasons.find(subject.facts.source) == std::string::npos;
        amend(verdict, change, "game.textures.", rule->name, names_script ? " with " + subject.facts.source : "");
        if (!rule->opacity_keys.empty())
            verdict.opacity_keys = rule->opacity_keys;
        verdict.ignores_alpha = verdict.ignores_alpha || rule->ignores_alpha;
    }
    return verdict;
}

void apply_image(Verdict& verdict, const Subject& subject, const Rulebook& book) {
    const auto settles_look = [&](const SurfaceRule& rule) {
        return (rule.change.look || rule.change.contents) && fits_name(rule, subject.material->name);
    };
    const Surface& surface = verdict.traits.surface;
    if (subject.facts.look == Look::opaque || verdict.ignores_alpha || !surface.drawn || surface.look != Look::opaque ||
        std::ranges::count(subject.facts.words, opaque_script) > 0 || std::ranges::any_of(book.profile, settles_look))
        return;
    SurfaceChange change{.look = subject.facts.look};
    if (subject.material->plain_name)  // its game has its own idea of what seals, and the reader has followed it
        change.seals = surface.seals;
    amend(verdict, change, "the alpha of its image");
}

void apply_world_keys(Verdict& verdict, const Entity& world) {
    if (verdict.traits.surface.contents != Contents::liquid || verdict.traits.opacity < 1)
        return;
    for (const std::string& key : verdict.opacity_keys) {
        if (const double opacity = number_of(world, key).value_or(0); opacity > 0) {
            const Look look = opacity < 1 ? Look::translucent : Look::opaque;
            return amend(verdict, {.look = look, .opacity = std::min(opacity, 1.0)}, "the world's ", key);
        }
    }
}

Verdict judge(const Subject& subject, const FaceFlags& flags, const Rulebook& book) {
    Verdict verdict = by_game_rules(subject, flags);
    apply_image(verdict, subject, book);
    for (std::size_t i = 0; i < book.profile.size(); ++i) {
        const SurfaceRule& rule = book.profile[i];
        if (!fits_name(rule, subject.material->name))
            continue;
        amend(verdict, rule.change, "rule ", i + 1, " of surfaces");
        if (rule.change.look)
            verdict.opacity_keys = {};
    }
    if (book.world != nullptr)
        apply_world_keys(verdict, *book.world);
    if (verdict.traits.surface.look != Look::translucent)
        verdict.traits.opacity = 1;
    if (verdict.traits.surface.contents == Contents::liquid)
        verdict.traits.surface.liquid = verdict.traits.liquid;
    return verdict;
}

/// Files are opened only for the materials that are in use, and that their names leave in doubt.
std::vector<Subject> subjects_of(const Scene& scene, const Rulebook& book, const ImageLookup& images) {
    const std::vector<char> used = materials_in_use(scene);
    std::vector<Subject> subjects(scene.materials.size());
    std::vector<std::string_view> names;
    std::vector<Subject*> asked;
    for (std::size_t i = 0; i < subjects.size(); ++i) {
        const Material& material = scene.materials[i];
        subjects[i] = {&material, rules_by_name(material, book)};
        if (used[i] && !material.image && by_game_rules(subjects[i], {}).traits.surface.look == Look::opaque) {
            names.push_back(material.image_name.empty() ? material.name : material.image_name);
            asked.push_back(&subjects[i]);
        }
    }
    std::vector<TextureFacts> facts = images.facts(names);
    LEVELC_ASSERT(facts.size() == asked.size());
    for (std::size_t i = 0; i < asked.size(); ++i)
        asked[i]->facts = asked[i]->material->plain_name ? TextureFacts{.look = facts[i].look} : std::move(facts[i]);
    return subjects;
}

/// Nothing for a face that behaves as one without flags.
std::optional<Classification::FlagsKey> flags_key(const BrushFace& face, const FaceFlags& telling) {
    if (!face.flags || ((face.flags->contents & telling.contents) | (face.flags->surface & telling.surface)) == 0)
        return std::nullopt;
    return std::tuple(face.material, face.flags->contents & telling.contents, face.flags->surface & telling.surface);
}

/// Fills in Classification::flagged, and returns the verdict that stands for each material.
std::vector<Verdict> judge_faces(Scene& scene, std::span<const Subject> subjects, const Rulebook& book,
                                 Classification& classes) {
    std::vector<Verdict> verdicts;
    verdicts.reserve(subjects.size());
    for (const Subject& subject : subjects) {
        verdicts.push_back(judge(subject, {}, book));
        classes.unflagged.push_back(verdicts.back().traits);
    }
    std::vector<char> settled(subjects.size());  // a drawn face stands for it already
    std::vector<char> seen_unflagged(subjects.size());
    for (Brush& brush : scene.brushes) {
        for (BrushFace& face : brush.faces) {
            if (!face.flags)
                face.flags = subjects[face.material].facts.flags;
            const auto key = flags_key(face, classes.telling);
            if (key ? classes.flagged.contains(*key) : std::exchange(seen_unflagged[face.material], 1) != 0)
                continue;
            Verdict verdict = judge(subjects[face.material], face.flags.value_or(FaceFlags{}), book);
            if (key)
                classes.flagged.emplace(*key, verdict.traits);
            if (!settled[face.material] || (!key && verdict.traits.surface.drawn)) {
                settled[face.material] = verdict.traits.surface.drawn ? 1 : 0;
                verdicts[face.material] = std::move(verdict);
            }
        }
    }
    return verdicts;
}

ImageStorage storage_of(const Material& material, std::span<const SurfaceRule> rules) {
    ImageStorage storage = material.storage;
    for (const SurfaceRule& rule : rules)
        if (fits_name(rule, material.name))
            storage = {rule.size.value_or(storage.size), rule.format.value_or(storage.format),
                       rule.priority.value_or(storage.priority)};
    return storage;
}

}  // namespace

const FaceTraits& traits_of(const BrushFace& face, const Classification& classes) {
    const auto key = flags_key(face, classes.telling);
    return key ? classes.flagged.at(*key) : classes.unflagged[face.material];
}

Classification classify(Scene& scene, const MaterialOptions& options, const EntityOptions& entities,
                        const ImageLookup& images) {
    Classification classes{.family = std::string(scene.behaviour.family)};
    Rulebook book{.profile = options.rules};
    classes.entities = traits_of(scene.entities, entities.traits, classes.family);
    if (const auto world = std::ranges::find(classes.entities, Role::world, &EntityTraits::role);
        world != classes.entities.end())
        book.world = &scene.entities[world - classes.entities.begin()];
    for (const TextureRule& rule : options.game_rules) {
        if (!game::holds_in(rule.scope, classes.family))
            continue;
        book.game.push_back(&rule);
        classes.telling.contents |= rule.contents_flags;
        classes.telling.surface |= rule.surface_flags | rule.not_surface_flags;
    }

    const std::vector<Subject> subjects = subjects_of(scene, book, images);
    std::vector<Verdict> verdicts = judge_faces(scene, subjects, book, classes);
    for (std::size_t i = 0; i < verdicts.size(); ++i) {
        Material& material = scene.materials[i];
        material.surface = verdicts[i].traits.surface;
        material.opacity = verdicts[i].traits.opacity;
        material.two_sided = verdicts[i].traits.two_sided;
        material.classed_by = std::move(verdicts[i].reasons);
        material.storage = storage_of(material, options.rules);
        // Its size decides which faces can be joined, so every writer must know it, not only those that take images.
        if (options.shift_by_image && material.width == 0 && !subjects[i].facts.source.empty())
            measure_image(material, images);
    }
    return classes;
}

}  // namespace levelc::passes
