// Model files as Scenes. The input of a conversion is read as a level, and any other file as a prop: see
// docs/models.md for how the two differ.
#pragma once

#include <levelc/context.hpp>

namespace levelc::model_reader {

/// For one file, with every copy of a mesh counted.
inline constexpr std::size_t max_triangles = 500'000;
inline constexpr std::size_t max_materials = 4096;
inline constexpr std::size_t max_frame_points = 2'000'000;  // over all frames of its clips

bool is_gltf(std::string_view bytes);

Scene read_gltf(const File& file, Context& context);
Scene read_obj(const File& file, Context& context);
Scene read_ase(const File& file, Context& context);
Scene read_mdl(const File& file, Context& context);
Scene read_md2(const File& file, Context& context);
Scene read_md3(const File& file, Context& context);

}  // namespace levelc::model_reader
