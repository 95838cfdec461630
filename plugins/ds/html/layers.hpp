// The meshes that the page can show or pick from, in the Scene's space.
#pragma once

#include <levelc/scene.hpp>

namespace levelc::html {

struct Layers {
    Mesh level{};                                // what is drawn, with each entity's model where the entity stands
    Mesh entities{};                             // a box for each point entity
    Mesh tools{};                                // faces that are never drawn
    std::vector<Mesh> removed{};                 // one for each reason, which its name gives
    Mesh collision{};                            // of no material
    Mesh sources{};                              // each brush face, whole, as it is in the editor
    std::vector<Contents> collision_contents{};  // for each polygon of `collision`
};

Layers layers_of(const Scene& scene);

}  // namespace levelc::html
