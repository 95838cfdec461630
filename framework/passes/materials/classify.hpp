// Deciding how each face and each entity behaves.
#pragma once

#include "framework/passes/entities/options.hpp"
#include "framework/passes/materials/materials.hpp"

#include <map>
#include <tuple>

namespace levelc::passes {

/// Holds until the materials are renumbered.
struct Classification {
    using FlagsKey = std::tuple<Index, std::uint32_t, std::uint32_t>;  // a material, and flags that some rule reads

    std::string family{};                      // of games; empty if it is not known
    std::vector<EntityTraits> entities{};      // by entity
    std::vector<FaceTraits> unflagged{};       // by material
    std::map<FlagsKey, FaceTraits> flagged{};  // for each mix of material and flags that a face has
    FaceFlags telling{};                       // the flags that some rule reads
};

const FaceTraits& traits_of(const BrushFace& face, const Classification& classes);

/// Sets each material's surface, opacity, storage and `classed_by`, and gives a face without flags those of its image.
/// A material has one surface, while faces with different flags may behave differently. So it takes the behaviour of
/// its faces without flags; if it has none, that of the first of its faces that is drawn.
Classification classify(Scene& scene, const MaterialOptions& options, const EntityOptions& entities,
                        const ImageLookup& images);

}  // namespace levelc::passes
