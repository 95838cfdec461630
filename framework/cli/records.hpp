// The files that tell of a run: its report and its depfile.
#pragma once

#include "framework/cli/run.hpp"

namespace levelc::cli {

/// Throws UsageError if the report or the depfile would replace a level, as it does where its name was forgotten.
void refuse_records_over_levels(const Command& command, Registry& registry);

/// The report is written whatever happened; the depfile only if something else was.
Status write_records(const Command& command, std::span<const Result> results, Terminal& terminal);

}  // namespace levelc::cli
