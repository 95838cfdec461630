#include "plugins/unreal_csg/workshop.hpp"

#include <levelc/text.hpp>

namespace levelc::csg {
namespace {

std::vector<Box> bounds_of_patches(std::span<const Patch> patches) {
    std::vector<Box> boxes;
    boxes.reserve(patches.size());
    for (const Patch& patch : patches)
        boxes.push_back(geometry::bounds_of(patch.winding));
    return boxes;
}

}  // namespace

void Workshop::refuse() {
    throw Error({}, "limit",
                concat("the brushes cut one another too often: the limit is ", base_steps, " steps of geometry, and ",
                       steps_per_paint, " more for each polygon"));
}

PatchIndex::PatchIndex(std::vector<Patch> all) : patches(std::move(all)), tree(bounds_of_patches(patches)) {}

}  // namespace levelc::csg
