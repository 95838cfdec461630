// The colours and the holes of the textures on a level's polygons.
#pragma once

#include <levelc/scene.hpp>

#include <span>

namespace levelc::passes {

/// Each channel from 0 to 1.
struct Texel {
    Vec3 color{0.5, 0.5, 0.5};
    double opacity = 1;
};

/// Over the texels that show, each channel from 0 to 1.
Vec3 mean_color_of(const Image& image);

/// A texture without an image counts as mid grey. It may be asked from several threads.
class Albedo {
public:
    /// It refers to the Scene's materials.
    explicit Albedo(const Scene& scene);

    bool has_image(Index material) const {
        return materials_[material].image && !materials_[material].image->rgba.empty();
    }

    /// Over the texels that show.
    const Vec3& mean_color(Index material) const { return means_[material]; }

    /// The mean of the texture within `radius` map units of a point in the polygon's plane.
    Texel texel_near(const Polygon& polygon, const Vec3& point, double radius) const;

private:
    std::span<const Material> materials_;
    std::vector<Vec3> means_;
};

}  // namespace levelc::passes
