// The pieces of a .map file as text, laid out as TrenchBroom saves them. Numbers read back exactly.
#pragma once

#include "formats/map/document.hpp"
#include "formats/map/projection.hpp"

#include <string>
#include <string_view>

namespace levelc::map {

void print_header(std::string& text, const Header& header);

/// False if the key or value had to change, as the format has no way to spell it.
[[nodiscard]] bool print_property(std::string& text, std::string_view key, std::string_view value);

/// A name as a face needs it: in quotes if it must be, and with a space for each line break.
std::string texture_token(std::string_view name);

/// `texture` comes from texture_token.
void print_face(std::string& text, const BrushFace& face, std::string_view texture, const Projection& projection);
void print_face(std::string& text, const BrushFace& face, std::string_view texture, const StandardMapping& mapping);

void print_patch(std::string& text, const Patch& patch);

}  // namespace levelc::map
