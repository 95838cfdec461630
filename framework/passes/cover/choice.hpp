// Choosing, for each sheet, between what is visible of its faces and the faces whole.
#pragma once

#include "framework/passes/cover/districts.hpp"

namespace levelc::passes {

/// The regions that could cover one sheet.
struct Candidates {
    Index trimmed = none, whole = none;  // `whole` is none where there is no choice
    Index brush = none;                  // of the sheet's first face
};

/// Changes which regions are drawn wherever that saves triangles, those of mending included.
/// Candidates of one brush must follow each other.
void choose_regions(Network& network, const Districts& districts, std::span<const Candidates> candidates,
                    unsigned jobs);

}  // namespace levelc::passes
