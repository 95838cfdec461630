// What is drawn and what is solid come from different lumps. The faces become polygons, as pieces for the cover to join
// again. Behind them stand brushes that are not drawn, but collide, hide cells and let the polygons run on. Quake 2 and
// 3 keep the mapper's brushes; for Quake and Half-Life they are made from the trees.
#include "plugins/quake/bsp/reader.hpp"

#include "plugins/quake/bsp/brushes.hpp"
#include "plugins/quake/bsp/clips.hpp"
#include "plugins/quake/bsp/faces.hpp"
#include "plugins/quake/bsp/leaves.hpp"
#include "plugins/quake/bsp/lightmaps.hpp"
#include "plugins/quake/bsp/materials.hpp"
#include "plugins/quake/bsp/surfaces.hpp"

#include <levelc/entity.hpp>
#include <levelc/parallel.hpp>

#include <functional>

namespace levelc::bsp {
namespace {

/// Takes the keys `model` and `origin` from each brush entity, which leaves it as a .map would have it.
std::vector<Instance> take_instances(std::vector<Entity>& entities, const Level& level, Diagnostics& diagnostics) {
    std::vector<Instance> instances{{level.models.data()}};
    for (Index i = 1; i < entities.size(); ++i) {
        Entity& entity = entities[i];
        const Property* const key = find_property(entity, "model");
        if (key == nullptr || !key->value.starts_with('*'))
            continue;
        const std::int64_t model = parse_integer(trimmed(key->value).substr(1)).value_or(0);
        if (model < 1 || model >= std::ssize(level.models))
            throw Error(key->origin, "bad-index",
                        concat("this names the model ", excerpt(key->value), ", and the level has ",
                               level.models.size() - 1, " besides the world"));
        const Vec3 offset = vector_of(entity, "origin").value_or(Vec3{});
        if (length(offset) <= limits::coordinate)
            instances.push_back({&level.models[model], i, offset});
        else
            diagnostics.warn(entity.origin, "bad-origin",
                             "this entity lies far outside the world; its shape is skipped");
        std::erase_if(entity.properties,
                      [](const Property& each) { return each.key == "model" || each.key == "origin"; });
    }
    return instances;
}

/// For the games before Quake 3. The largest tasks come first, so that the threads end together.
void add_faces_and_solids(const Source& source, Scene& scene, Context& context) {
    const StoredLight light = find_stored_light(source, scene.entities, context);
    DiagnosticLog log;
    std::vector<std::vector<Brush>> brushes(2 * source.instances.size());
    std::vector<std::function<void()>> tasks;
    if (source.level.game == Game::quake2) {
        tasks.emplace_back([&] { brushes[0] = stored_brushes(source, 1); });
    } else {
        for (std::size_t i = 0; i < source.instances.size(); ++i) {
            tasks.emplace_back([&, i] { brushes[2 * i + 1] = clip_brushes(source, source.instances[i]); });
            tasks.emplace_back([&, i] { brushes[2 * i] = brushes_of_leaves(source, source.instances[i]); });
        }
    }
    tasks.emplace_back([&] { scene.mesh.polygons = polygons_of_faces(source); });
    tasks.emplace_back([&] { scene.light = light_of_faces(source, light, log); });
    parallel_for(tasks.size(), context.jobs(), 1, [&](std::size_t i) { tasks[i](); });
    log.forward_to(context);
    for (std::vector<Brush>& some : brushes)
        std::ranges::move(some, std::back_inserter(scene.brushes));
}

}  // namespace

Scene read_scene(const File& file, Context& context) {
    constexpr std::array games{"Quake", "Half-Life", "Quake 2", "Quake 3"};
    Level level = read(file.bytes, file.id);
    Scene scene{.entities = std::move(level.entities), .game = games[static_cast<std::size_t>(level.game)]};
    if (scene.entities.front().class_name != "worldspawn")
        throw Error(scene.entities.front().origin, "bad-entities", "the first entity must be the worldspawn");
    if (level.game == Game::quake3)  // the compiler has put their triangles into the world
        std::erase_if(scene.entities, [](const Entity& entity) { return entity.class_name == "misc_model"; });

    const Source source{file, level, take_instances(scene.entities, level, context)};
    add_materials(source, scene, context);
    if (level.game == Game::quake3) {
        scene.brushes = stored_brushes(source, context.jobs());
        add_surfaces(source, scene, context);
    } else {
        add_faces_and_solids(source, scene, context);
    }
    add_marker_brushes(source, scene);
    return scene;
}

}  // namespace levelc::bsp
