// Unreal has one kind of mover, which passes through key frames. Quake has a class for each kind of motion:
//
//     it keeps turning                           func_rotating
//     it only turns                              func_door_rotating
//     it goes straight up when stood on          func_plat, which Quake wants built at the top
//     it goes straight there and back            func_door
//     anything else                              func_train, with a path_corner for each stop
//
// None of them can both move and turn, or turn about a slanted axis. Such a mover gets the nearest class and a warning,
// and its true angles go into two keys of our own: `_built_angles` for the pose that its brushes have, and
// `_key_angles` for the open door or for each corner.
#include "plugins/unreal/port/movers.hpp"

#include "framework/game/movers.hpp"
#include "plugins/unreal/csg/solids.hpp"
#include "plugins/unreal/port/bodies.hpp"
#include "plugins/unreal/port/motion.hpp"
#include "plugins/unreal/port/quake_keys.hpp"

#include <levelc/entity.hpp>
#include <levelc/geometry/plane.hpp>

namespace levelc::unreal {
namespace {

enum class Form : std::uint8_t { rotor, hinge, lift, door, train };

constexpr double stays = -1;  // as a `wait`

struct Mover {
    const Actor& actor;
    Motion motion;
    std::size_t built = 0;  // the key frame that the brushes are in
    Box bounds{};           // of the brushes
    Index entity = none;

    const KeyFrame& closed() const { return motion.frames.front(); }
};

/// The key frame in which a part of the pose is least like the first; of equals, the last.
const KeyFrame& farthest(const Motion& motion, Vec3 KeyFrame::* part) {
    return *std::max_element(motion.frames.rbegin(), motion.frames.rend(), [&](const KeyFrame& a, const KeyFrame& b) {
        return length(a.*part - motion.frames[0].*part) < length(b.*part - motion.frames[0].*part);
    });
}

bool changes(const Motion& motion, Vec3 KeyFrame::* part) {
    return length(farthest(motion, part).*part - motion.frames[0].*part) > 0.01;
}

/// Whether that part goes from the first key frame to the last without a detour.
bool is_direct(const Motion& motion, Vec3 KeyFrame::* part) {
    double way = 0;
    for (std::size_t i = 1; i < motion.frames.size(); ++i)
        way += length(motion.frames[i].*part - motion.frames[i - 1].*part);
    return way < length(motion.frames.back().*part - motion.frames.front().*part) + 0.01;
}

double seconds_there(const Motion& motion) {
    return motion.seconds_per_leg * std::max(static_cast<double>(motion.frames.size()) - 1, 1.0);
}

Form form_of(const Motion& motion, bool as_door) {
    const bool moves = changes(motion, &KeyFrame::position), turns = changes(motion, &KeyFrame::angles);
    const bool never_rests = motion.run == Run::loop || motion.run == Run::shuttle;
    if (as_door)
        return turns && !moves ? Form::hinge : Form::door;
    if (!moves && (motion.spin != Vec3{} || (turns && motion.run == Run::loop)))
        return Form::rotor;
    if (!moves)
        return turns ? Form::hinge : Form::door;
    if (never_rests || !is_direct(motion, &KeyFrame::position) || !is_direct(motion, &KeyFrame::angles))
        return Form::train;
    const Vec3 travel = motion.frames.back().position - motion.frames.front().position;
    const bool rises = travel.z > 0 && std::hypot(travel.x, travel.y) < 0.01;
    return motion.cue == Cue::stand && motion.run == Run::there_and_back && rises && !turns ? Form::lift : Form::door;
}

void warn_of_loss(const Port& port, const Mover& mover, std::string_view what, std::string_view instead) {
    port.builder.context.report(
        {Severity::warning, mover.actor.origin, "mover-simplified",
         concat("the mover ", excerpt(mover.actor.name), ' ', what, ", which no class of Quake's can; it ", instead),
         mover.closed().position * port.builder.scale});
}

/// The axis that Quake can turn about, and the signed size of the turn.
std::pair<std::size_t, double> nearest_turn(const Port& port, const Mover& mover, const Vec3& turn) {
    const std::size_t axis = geometry::major_axis(turn);
    if (length(turn) - std::abs(turn[axis]) > 0.01)
        warn_of_loss(port, mover, "turns about a slanted axis", concat("turns about ", "XYZ"[axis]));
    return {axis, std::copysign(length(turn), turn[axis])};
}

constexpr std::array<std::string_view, 3> axis_flags = {"about_x", "about_y", ""};

/// The game rules that will read the entity back also say which bit each flag is. An empty name is no flag.
void set_flags(Entity& entity, std::initializer_list<std::string_view> names, const Port& port) {
    const game::MoverClass kind =
        game::mover_class(entity.class_name, game::parse_mover_rules(port.builder.context.option("game.movers")), "");
    std::uint32_t flags = 0;
    for (const std::string_view name : names)
        flags |= game::bits_of(kind, name);
    if (flags != 0)
        set_number(entity, "spawnflags", flags);
}

void set_true_angles(Entity& entity, const Mover& mover, const KeyFrame& open) {
    set_property(entity, "_built_angles", rounded_text(mover.motion.frames[mover.built].angles));
    set_property(entity, "_key_angles", rounded_text(open.angles));
}

void set_rotor_keys(Entity& entity, const Mover& mover, const Port& port) {
    const Motion& motion = mover.motion;
    const Vec3 rate = motion.spin != Vec3{} ? motion.spin
                                            : (farthest(motion, &KeyFrame::angles).angles - mover.closed().angles) /
                                                  seconds_there(motion);
    const auto [axis, speed] = nearest_turn(port, mover, turn_vector(motion.frames[mover.built].angles, rate));
    entity.class_name = "func_rotating";
    set_nonzero(entity, "speed", std::abs(speed));
    set_flags(entity, {axis_flags[axis], speed < 0 ? "reverse" : "", motion.cue != Cue::event ? "starts_on" : ""},
              port);
}

/// What both kinds of door have. Quake joins doors that touch, which suits only those that open by themselves.
void set_door_keys(Entity& entity, const Mover& mover, std::string_view axis_flag, const Port& port) {
    const Motion& motion = mover.motion;
    const bool is_open = motion.saved > 0 && motion.saved + 1 == motion.frames.size();
    set_nonzero(entity, "wait", motion.run == Run::there || motion.run == Run::toggle ? stays : motion.seconds_open);
    set_flags(entity,
              {axis_flag, is_open ? "starts_open" : "", motion.cue != Cue::bump ? "unlinked" : "",
               motion.run == Run::toggle ? "toggles" : ""},
              port);
    if (has_value(mover.actor, "bDamageTriggered", "True"))
        set_number(entity, "health", std::max(number_or(mover.actor, "DamageThreshold", 0), 1.0));
}

void set_hinge_keys(Entity& entity, const Mover& mover, const Port& port) {
    const KeyFrame& open = farthest(mover.motion, &KeyFrame::angles);
    const Vec3 turn = turn_vector(mover.closed().angles, open.angles - mover.closed().angles);
    const auto [axis, distance] = nearest_turn(port, mover, turn);
    entity.class_name = "func_door_rotating";
    set_nonzero(entity, "distance", distance);
    set_nonzero(entity, "speed", std::abs(distance) / seconds_there(mover.motion));
    set_door_keys(entity, mover, axis_flags[axis], port);
    if (std::abs(distance - turn[axis]) > 0.01)
        set_true_angles(entity, mover, open);
    if (!is_direct(mover.motion, &KeyFrame::angles) || mover.motion.run == Run::shuttle)
        warn_of_loss(port, mover, "swings to and fro", "swings to its widest key frame and back");
}

void set_slide_keys(Entity& entity, const Mover& mover, const Port& port) {
    const KeyFrame& open = farthest(mover.motion, &KeyFrame::position);
    const Vec3 travel = (open.position - mover.closed().position) * port.builder.scale;
    const Vec3 way = normalized(travel), size = (mover.bounds.max - mover.bounds.min) * port.builder.scale;
    entity.class_name = "func_door";
    set_direction_keys(entity, travel);
    set_nonzero(entity, "lip", (way == Vec3{} ? size.z : game::extent_along(size, way)) - length(travel));
    set_number(entity, "speed", std::max(length(travel) / seconds_there(mover.motion), 1.0));
    set_door_keys(entity, mover, "", port);
    if (changes(mover.motion, &KeyFrame::angles))
        set_true_angles(entity, mover, open);
}

void set_lift_keys(Entity& entity, const Mover& mover, const Port& port) {
    const double height = (mover.motion.frames.back().position.z - mover.closed().position.z) * port.builder.scale;
    entity.class_name = "func_plat";
    set_nonzero(entity, "height", height);
    set_nonzero(entity, "speed", height / seconds_there(mover.motion));
    set_nonzero(entity, "wait", mover.motion.seconds_open);
}

struct Stop {
    std::size_t frame = 0;
    double wait = 0;
};

/// One round, from the key frame that it was saved in.
std::vector<Stop> stops_of(const Mover& mover) {
    const Motion& motion = mover.motion;
    const std::size_t last = motion.frames.size() - 1;
    std::vector<Stop> stops;
    for (std::size_t frame = 0; frame <= last; ++frame)
        stops.push_back({frame});
    if (motion.run != Run::loop) {
        stops[0].wait = motion.run == Run::shuttle ? std::max(number_or(mover.actor, "OtherTime", 0), 0.0) : stays;
        stops[last].wait = motion.run == Run::there || motion.run == Run::toggle ? stays : motion.seconds_open;
        for (std::size_t frame = last; frame > 1;)
            stops.push_back({--frame});
    }
    std::ranges::rotate(stops, stops.begin() + static_cast<std::ptrdiff_t>(motion.saved));
    return stops;
}

/// A train is steered by the lowest corner of its bounds, which is often in a wall.
void add_path(Entity& entity, const Mover& mover, Port& port) {
    const std::vector<KeyFrame>& frames = mover.motion.frames;
    const std::vector<Stop> stops = stops_of(mover);
    constexpr double no_pause = 0.001;  // for a wait of 0, Quake's trains stop for a tenth of a second
    const bool turns = changes(mover.motion, &KeyFrame::angles);
    const auto name_of = [&](std::size_t stop) { return concat("mover", mover.entity, '_', stop % stops.size()); };
    const auto speed_from = [&](std::size_t stop) {
        const Vec3 leg = frames[stops[(stop + 1) % stops.size()].frame].position - frames[stops[stop].frame].position;
        return std::max(length(leg) * port.builder.scale / mover.motion.seconds_per_leg, 1.0);
    };
    for (std::size_t i = 0; i < stops.size(); ++i) {
        const KeyFrame& frame = frames[stops[i].frame];
        const Vec3 place = mover.bounds.min + frame.position - frames[mover.built].position;
        Entity corner = entity_for(mover.actor, "path_corner");
        set_property(corner, "origin", rounded_text(place * port.builder.scale));
        set_property(corner, "_nofill", "1");
        set_property(corner, "targetname", name_of(i));
        set_property(corner, "target", name_of(i + 1));
        set_number(corner, "speed", speed_from(i));
        set_number(corner, "wait", stops[i].wait != 0 ? stops[i].wait : no_pause);
        if (stops[i].frame + 1 == frames.size())
            set_text(corner, "pathtarget", std::string(text_of(entity, "target")));
        if (turns)
            set_property(corner, "_key_angles", rounded_text(frame.angles));
        port.builder.add_entity(std::move(corner));
    }
    entity.class_name = "func_train";
    set_property(entity, "target", name_of(0));
    set_number(entity, "speed", speed_from(0));
    if (turns)
        set_property(entity, "_built_angles", rounded_text(frames[mover.built].angles));
}

/// In Quake only a lift feels that it is stood on, and a train feels nothing, so the others get a trigger.
void add_own_trigger(Entity& entity, const Mover& mover, Port& port) {
    constexpr double reach = 8;
    const Motion& motion = mover.motion;
    const Vec3 shift = motion.frames[0].position - motion.frames[mover.built].position;
    Box box = padded({mover.bounds.min + shift, mover.bounds.max + shift}, reach);
    if (motion.cue == Cue::stand)
        box = {{box.min.x + reach, box.min.y + reach, box.max.z - reach},
               {box.max.x - reach, box.max.y - reach, box.max.z}};
    Entity trigger = entity_for(mover.actor, motion.run == Run::there ? "trigger_once" : "trigger_multiple");
    set_property(trigger, "target", concat("mover", mover.entity));
    set_property(entity, "targetname", concat("mover", mover.entity));
    add_tool_box(port.builder, port.builder.add_entity(std::move(trigger)), csg::whole_box(box), "trigger");
}

void set_motion_keys(Entity& entity, const Mover& mover, Form form, Port& port) {
    switch (form) {
        case Form::rotor:
            return set_rotor_keys(entity, mover, port);
        case Form::hinge:
            return set_hinge_keys(entity, mover, port);
        case Form::lift:
            return set_lift_keys(entity, mover, port);
        case Form::door:
            return set_slide_keys(entity, mover, port);
        case Form::train:
            return add_path(entity, mover, port);
    }
}

bool needs_own_trigger(const Motion& motion, Form form) {
    if (form == Form::train)
        return motion.cue != Cue::event && motion.run != Run::loop && motion.run != Run::shuttle;
    return motion.cue == Cue::stand && (form == Form::door || form == Form::hinge);
}

}  // namespace

Index add_mover(Port& port, const Actor& actor, bool as_door) {
    Builder& builder = port.builder;
    DiagnosticLog unheard;  // a bad Location spoils the brush, which says so
    Mover mover{actor, motion_of(actor, location_of(actor, unheard), !port.links.name_of(actor).empty())};
    const Motion& motion = mover.motion;
    const Form form = form_of(motion, as_door);
    mover.built = form == Form::lift ? motion.frames.size() - 1 : form == Form::train ? motion.saved : 0;

    const Actor built = posed(actor, motion, mover.built);
    std::optional<Body> body = read_body(builder, built);
    if (!body)
        return none;
    weld_bodies(std::span(&*body, 1), builder.state);
    mover.entity = builder.add_entity({});
    mover.bounds = add_free_body(builder, *body, body->pieces, mover.entity);
    if (is_empty(mover.bounds))
        extend(mover.bounds, motion.frames[mover.built].position);

    Entity entity = entity_for(actor, "");
    set_link_keys(entity, actor, port);
    set_motion_keys(entity, mover, form, port);
    if (needs_own_trigger(motion, form))
        add_own_trigger(entity, mover, port);
    builder.scene.entities[mover.entity] = std::move(entity);

    const bool turns = changes(motion, &KeyFrame::angles);
    if ((turns || motion.spin != Vec3{}) && changes(motion, &KeyFrame::position))
        warn_of_loss(port, mover, "turns as it moves", turns ? "turns only in glTF and on the DS" : "only moves");
    if (turns || form == Form::rotor) {
        const Vec3 pivot = motion.frames[mover.built].position;
        add_tool_box(builder, mover.entity, padded({pivot, pivot}, 8), "origin");
    }
    return mover.entity;
}

}  // namespace levelc::unreal
