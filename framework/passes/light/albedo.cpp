#include "framework/passes/light/albedo.hpp"

#include "framework/passes/light/directions.hpp"

#include <levelc/geometry/plane.hpp>
#include <levelc/image.hpp>

namespace levelc::passes {
namespace {

Texel texel_of(const Image& image, std::size_t index) {
    const std::uint8_t* const rgba = &image.rgba[4 * index];
    return {{rgba[0] / 255.0, rgba[1] / 255.0, rgba[2] / 255.0}, rgba[3] / 255.0};
}

std::size_t wrapped_texel(double texel, std::uint32_t size) {
    const double place = texel - size * std::floor(texel / size);
    return place > 0 ? static_cast<std::size_t>(std::min(place, size - 1.0)) : 0;
}

/// How a polygon's texels change with position, as its largest triangle has it.
struct TexelSlope {
    Vec3 u{}, v{};
};

TexelSlope texel_slope_of(const Polygon& polygon) {
    const Corner& first = polygon.corners[0];
    TexelSlope slope;
    double largest = 0;
    for (std::size_t k = 2; k < polygon.corners.size(); ++k) {
        const Corner &b = polygon.corners[k - 1], &c = polygon.corners[k];
        const Vec3 to_b = b.position - first.position, to_c = c.position - first.position;
        const double size = dot(cross(to_b, to_c), polygon.normal);
        if (size <= largest)
            continue;
        largest = size;
        const Vec3 share_of_b = cross(to_c, polygon.normal) / size, share_of_c = cross(polygon.normal, to_b) / size;
        const Vec2 at_b = b.texel - first.texel, at_c = c.texel - first.texel;
        slope = {share_of_b * at_b.x + share_of_c * at_c.x, share_of_b * at_b.y + share_of_c * at_c.y};
    }
    return slope;
}

}  // namespace

/// Some thousands of texels say enough. The stride is odd, so that it does not keep to a few columns.
Vec3 mean_color_of(const Image& image) {
    const std::size_t count = image.rgba.size() / 4;
    std::uint32_t red = 0, green = 0, blue = 0, weight = 0;  // fewer than 8,192 texels cannot overflow these
    for (std::size_t i = 0; i < count; i += count / 4096 | 1U) {
        const std::uint8_t* const rgba = &image.rgba[4 * i];
        const std::uint32_t opacity = rgba[3];
        red += rgba[0] * opacity;
        green += rgba[1] * opacity;
        blue += rgba[2] * opacity;
        weight += opacity;
    }
    return weight > 0 ? Vec3{1.0 * red, 1.0 * green, 1.0 * blue} / (255.0 * weight) : Vec3{};
}

Albedo::Albedo(const Scene& scene) : materials_(scene.materials), means_(scene.materials.size(), Texel().color) {
    for (Index i = 0; i < materials_.size(); ++i)
        if (has_image(i))
            means_[i] = mean_color_of(*materials_[i].image);
}

Texel Albedo::texel_near(const Polygon& polygon, const Vec3& point, double radius) const {
    static const std::vector<Vec2> disc = spread_over_disc(16);
    if (!has_image(polygon.material))
        return {};
    const Image& image = *materials_[polygon.material].image;
    const ImageSize repeat = texel_size_of(materials_[polygon.material]);
    const TexelSlope slope = texel_slope_of(polygon);
    const geometry::Basis basis = geometry::basis_of(polygon.normal);
    const Corner& first = polygon.corners[0];
    const std::span taps = std::span(disc).first(radius > 0 ? disc.size() : 1);
    Texel sum{.color = {}, .opacity = 0};
    for (const Vec2& tap : taps) {
        const Vec3 offset = point - first.position + (basis.right * tap.x + basis.up * tap.y) * radius;
        const std::size_t x = wrapped_texel(first.texel.x + dot(offset, slope.u), repeat.width) * image.width /
                              repeat.width,
                          y = wrapped_texel(first.texel.y + dot(offset, slope.v), repeat.height) * image.height /
                              repeat.height;
        const Texel texel = texel_of(image, y * image.width + x);
        sum = {sum.color + texel.color, sum.opacity + texel.opacity};
    }
    const auto count = static_cast<double>(taps.size());
    return {sum.color / count, sum.opacity / count};
}

}  // namespace levelc::passes
