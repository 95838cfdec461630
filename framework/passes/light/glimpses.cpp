#include "framework/passes/light/glimpses.hpp"

namespace levelc::passes {

GlimpseFinder::GlimpseFinder(std::span<const Lattice> lattices, double nearest)
    : lattices_(lattices), faces_(lattices.size()), inverse_nearest_(static_cast<float>(1 / std::max(nearest, 1e-6))) {
    constexpr double least_size = 1e-6;  // of a sliver's rows
    const auto floats = [](const Vec3& v) {
        return Floats{static_cast<float>(v.x), static_cast<float>(v.y), static_cast<float>(v.z)};
    };
    for (std::size_t i = 0; i < lattices.size(); ++i) {
        const Lattice& lattice = lattices[i];
        const double height = std::max(lattice.row_height, least_size);
        faces_[i] = {floats(lattice.plane.normal),
                     floats(lattice.along),
                     floats(lattice.across / height),
                     static_cast<float>(lattice.start / height),
                     static_cast<Index>(lattice.rows.size()),
                     lattice.columns,
                     static_cast<Index>(rows_.size()),
                     lattice.first_sample};
        for (const auto [start, end] : lattice.rows)
            rows_.push_back(
                {static_cast<float>(start), static_cast<float>(lattice.columns / std::max(end - start, least_size))});
        for (const Sample& sample : lattice.samples)
            has_wall_.push_back(sample.wall != none ? 1 : 0);
    }
}

}  // namespace levelc::passes
