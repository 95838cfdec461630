// The writer of ROMs: of a level in the viewer, or of a program that a game has built itself.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::lunx {

/// The bytes of an ARM9 program that runs at the start of main memory, as a Scene of the kind "ds-program".
Scene read_program(const File& file, Context& context);

/// Makes sure that there is a viewer before any time goes into a level. A program needs nothing.
void prepare_for_rom(Needs& needs, const Scene& scene, Context& context);

void write_rom(const Scene& scene, WriteContext& context);

}  // namespace levelc::lunx
