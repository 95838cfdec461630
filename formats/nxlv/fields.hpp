// Each part of the model to and from its entry.
#pragma once

#include "formats/nxlv/level.hpp"

namespace levelc::nxlv {

/// These leave the result's `source` empty.
Header read_header(const Entry& entry, Dialect dialect);
std::vector<Skill> read_skills(const Entry& entry, Dialect dialect);
Piece read_piece(const Entry& entry, Dialect dialect);
Group read_group(const Entry& entry, Dialect dialect);
Steel read_steel(const Entry& entry, Dialect dialect);

struct Dialects {
    Dialect from{}, to{};
};

/// These bring a part's own entry up to date, touching only the keys whose meaning has changed.
void store(Header& header, Dialects dialects);
void store(Skillset& skillset, Dialects dialects);
void store(Piece& piece, Dialects dialects);
void store(Group& group, Dialects dialects);
void store(Steel& steel, Dialects dialects);

}  // namespace levelc::nxlv
