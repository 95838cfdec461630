// A .lun's textures as GRF files, which libnds loads.
#pragma once

#include <levelc/context.hpp>

namespace levelc::lun {

/// The output is texture 0. Texture N is a side file, whose name has "_N" before the extension.
void write_grf(const Scene& scene, WriteContext& context);

}  // namespace levelc::lun
