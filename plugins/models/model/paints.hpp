// Chooses the paint of each polygon.
#pragma once

#include <levelc/model.hpp>

#include <cstdint>
#include <map>
#include <unordered_map>

namespace levelc::model {

/// The values of `debug.color`.
enum class Coloring : std::uint8_t { textures, brush, entity, cell };

Coloring coloring_of(Context& context);

/// Makes each paint and texture on its first use.
class PaintBox {
public:
    PaintBox(const Scene& scene, Context& context);

    Index paint_of(const Polygon& polygon);
    Index debug_paint(const Mesh& mesh);

    const std::vector<Paint>& paints() const { return paints_; }
    std::vector<Texture> encode_textures() const;

private:
    Paint textured_paint(const Polygon& polygon);
    Index texture_of(const Material& material);

    const Scene& scene_;
    Context& context_;
    Coloring coloring_;
    std::vector<bool> faded_;  // for each material: its corners have an alpha
    std::vector<Paint> paints_;
    std::unordered_map<std::uint64_t, Index> paint_places_;
    std::vector<Texture> textures_;  // not yet encoded
    std::map<const Image*, Index> texture_places_;
};

}  // namespace levelc::model
