// What a reader leaves in a Scene for the .map writers.
#pragma once

#include <levelc/scene.hpp>
#include <levelc/text.hpp>

#include <string_view>

namespace levelc::map {
namespace attachment {

inline constexpr std::string_view game = "map.game", format = "map.format";  // of the Scene: TrenchBroom's header
inline constexpr std::string_view patches = "map.patches";                   // of an entity: their text
inline constexpr std::string_view loss = "map.loss";                         // of the Scene: one for each Loss

/// Of a Scene whose polygons are the triangles of displacements: the name of a texture that is not drawn.
inline constexpr std::string_view displaced = "map.displaced";

}  // namespace attachment

/// A kind of thing that the input has and a .map cannot hold, as the warning that a writer gives.
struct Loss {
    std::string_view code{}, message{};
};

inline Attachment attachment_of(const Loss& loss) {
    return {std::string(attachment::loss), concat(loss.code, ' ', loss.message)};
}

inline Loss loss_in(const Attachment& attached) {
    const std::string_view text = attached.bytes, code = text.substr(0, text.find(' '));
    return {code, trimmed(text.substr(code.size()))};
}

}  // namespace levelc::map
