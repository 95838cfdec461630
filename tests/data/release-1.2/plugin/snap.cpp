// A pass: moves each entity's origin to the nearest point of a grid.
#include <levelc/entity.hpp>

#include "example.hpp"

using namespace levelc;

void snap(Scene& scene, Context& context) {
    const double grid = context.number("snap.grid");
    const auto nearest = [grid](double value) { return std::round(value / grid) * grid; };
    std::size_t moved = 0;
    for (Entity& entity : scene.entities) {
        const Property* key = find_property(entity, "origin");
        if (key == nullptr)
            continue;
        const std::optional<Vec3> place = parse_vector(key->value);
        if (!place) {
            context.warn(key->origin, "cannot-snap", "the origin is not three numbers; left as it is");
            continue;
        }
        const Vec3 snapped{nearest(place->x), nearest(place->y), nearest(place->z)};
        if (snapped != *place) {
            set_property(entity, "origin", to_text(snapped));
            ++moved;
        }
    }
    context.summarize(counted(moved, "entity snapped", "entities snapped"));
}
