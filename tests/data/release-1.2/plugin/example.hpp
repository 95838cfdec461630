#pragma once

#include <levelc/plugin.hpp>

levelc::Scene read_pgm(const levelc::File& file, levelc::Context& context);
void snap(levelc::Scene& scene, levelc::Context& context);
void write_stl(const levelc::Scene& scene, levelc::WriteContext& context);
