/* A player who is seen from behind, and a dog that runs after them. The profile has:
 *
 *     models.moving:
 *       hero: {file: models/hero.glb, clips: [stand, run], always: true}
 *       monster_dog: {file: models/dog.mdl, clips: [stand, run]}
 */
#include "lunx_play.h"

static const lunx_build dog_build = {.half_width = 12, .below = 12, .above = 12, .step_height = 10, .gravity = 800};
lunx_body dog;

/* After lunx_begin. The dog's entity gives only its place, and is then taken out of play. */
void begin_chase(lunx_world* world) {
    const uint32_t entity = lunx_find_entity(world->level, "monster_dog", 0);
    dog = lunx_body_of(world->level, world->poses, &dog_build, world->level->entities[entity].position, 0);
    lunx_remove(world, entity);
}

/* After lunx_play. */
void run_chase(const lunx_world* world, int32_t time) {
    const lunx_vec goal = world->player.position;
    const int is_near = lunx_length(lunx_minus(goal, dog.position)) < 48 * world->level->header->unit;
    const lunx_intent intent = {.ahead = is_near ? 0 : 200};
    dog.yaw = lunx_yaw_towards(world->level, dog.position, goal);
    lunx_walk(world->level, world->poses, &dog, &intent, time);
}

static lunx_actor actor_for(const lunx_world* world, const char* class_name, const lunx_body* body) {
    const char* clip = lunx_is_zero(body->velocity) ? "stand" : "run";
    const uint32_t mesh = lunx_find_clip(world->level, lunx_find_mesh(world->level, class_name), clip);
    return (lunx_actor){
        .mesh = mesh, .milliseconds = lunx_milliseconds(world), .position = body->position, .yaw = body->yaw};
}

/* In place of lunx_show. */
void show_chase(const lunx_world* world, const lunx_binding* bindings, lunx_view* view) {
    const lunx_actor actors[] = {actor_for(world, "hero", &world->player), actor_for(world, "monster_dog", &dog)};
    const lunx_camera camera = lunx_behind(world->level, world->poses, &world->player, 96);
    lunx_show_from(world, &camera, actors, 2, bindings, view);
}
