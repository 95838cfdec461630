#include "plugins/unreal/csg/csg_state.hpp"

#include <levelc/text.hpp>

namespace levelc::csg {
namespace {

std::vector<Box> bounds_of_fragments(std::span<const Fragment> fragments) {
    std::vector<Box> boxes;
    boxes.reserve(fragments.size());
    for (const Fragment& fragment : fragments)
        boxes.push_back(geometry::bounds_of(fragment.winding));
    return boxes;
}

}  // namespace

void CsgState::refuse() {
    throw Error({}, "limit",
                concat("the brushes cut one another too often: the limit is ", base_steps, " steps of geometry, and ",
                       steps_per_paint, " more for each polygon"));
}

FragmentIndex::FragmentIndex(std::vector<Fragment> all)
    : fragments(std::move(all)), tree(bounds_of_fragments(fragments)) {}

}  // namespace levelc::csg
