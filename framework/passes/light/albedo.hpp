// The colours and the holes of the textures on a level's polygons.
#pragma once

#include "framework/passes/light/options.hpp"

namespace levelc::passes {

/// Each channel from 0 to 1.
struct Texel {
    Vec3 color{0.5, 0.5, 0.5};
    double opacity = 1;
};

/// A texture without an image counts as mid grey. It may be asked from several threads.
class Albedo {
public:
    /// Loads the images of the drawn polygons.
    Albedo(const Scene& scene, const LightOptions& options);

    bool has_image(Index material) const { return images_[material] != nullptr; }

    /// Over the texels that show.
    const Vec3& mean_color(Index material) const { return means_[material]; }

    /// The mean of the texture within `radius` map units of a point in the polygon's plane.
    Texel texel_near(const Polygon& polygon, const Vec3& point, double radius) const;

private:
    std::vector<std::shared_ptr<const Image>> images_;
    std::vector<Vec3> means_;
};

}  // namespace levelc::passes
