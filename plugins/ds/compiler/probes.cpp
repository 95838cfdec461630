#include "plugins/ds/compiler/probes.hpp"

#include "formats/lunx/texture.hpp"
#include "plugins/ds/compiler/fixed.hpp"

#include <levelc/contract.hpp>

namespace levelc::lunx {
namespace {

std::uint32_t packed_probe(const LightProbe& probe) {
    std::uint32_t word = to_rgb15(probe.color.red, probe.color.green, probe.color.blue);
    for (std::size_t axis = 0; axis < 3; ++axis)
        word |= (static_cast<std::uint32_t>(std::lround(15 * probe.direction[axis])) & 31U) << (15 + 5 * axis);
    return word;
}

}  // namespace

void add_probes(Level& level, const LightProbeGrid& grid) {
    LEVELC_ASSERT(grid.probes.empty() ||
                  grid.probes.size() == std::size_t{grid.counts[0]} * grid.counts[1] * grid.counts[2]);
    if (std::ranges::all_of(grid.probes, &LightProbe::buried))
        return;
    lunx_grid stored{};
    for (std::size_t axis = 0; axis < 3; ++axis) {
        stored.origin.v[axis] = fixed_length(grid.origin[axis]);
        stored.spacing.v[axis] = fixed_length(grid.spacing[axis]);
        stored.counts[axis] = grid.counts[axis];
    }
    if (lunx_is_grid_(&stored, (count_of(grid.probes) + 31) / 32) == 0)
        return;

    Vec3 sum;
    for (std::size_t place = 0; place < grid.probes.size(); ++place) {
        if (place % 32 == 0)
            level.probe_runs.push_back({0, count_of(level.probes)});
        if (const LightProbe& probe = grid.probes[place]; !probe.buried) {
            level.probe_runs.back().open |= 1U << (place % 32);
            level.probes.push_back(packed_probe(probe));
            sum += Vec3{1.0 * probe.color.red, 1.0 * probe.color.green, 1.0 * probe.color.blue};
        }
    }
    const Vec3 mean = sum / static_cast<double>(level.probes.size());
    stored.mean_color = to_rgb15(mean.x, mean.y, mean.z);
    level.grid.push_back(stored);
}

}  // namespace levelc::lunx
