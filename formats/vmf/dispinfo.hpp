// The block that makes a side a displacement.
#pragma once

#include "formats/hammer/document.hpp"
#include "formats/vmf/blocks.hpp"

namespace levelc::vmf {

/// Reads the block that has just been opened at `origin`, and adds to `extras` what is not kept of it.
hammer::Displacement read_dispinfo(BlockReader& in, SourcePos origin, std::set<hammer::Extra>& extras);

}  // namespace levelc::vmf
