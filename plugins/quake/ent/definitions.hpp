// Between Radiant's .ent files and Scenes of the kind "definitions".
#pragma once

#include <levelc/context.hpp>

namespace levelc::ent {

bool looks_like_definitions(std::string_view bytes);
Scene read_definitions(const File& file, Context& context);
void write_definitions(const Scene& scene, WriteContext& context);

}  // namespace levelc::ent
