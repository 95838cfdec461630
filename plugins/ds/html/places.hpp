// From an entity, or a position in a source file, to where that is in the level.
#pragma once

#include "plugins/ds/html/layers.hpp"

#include <map>
#include <tuple>

namespace levelc::html {

/// Something to look at, in the map's space.
struct Place {
    Box bounds{};   // empty if it is nowhere
    Vec3 normal{};  // the side to see a face from; zero for anything else
};

class Places {
public:
    Places(const Layers& layers, const Scene& scene);

    const Place& of_entity(Index entity) const { return entities_[entity]; }

    /// That of the face, brush or entity whose text holds the position. The world's own keys are nowhere.
    Place of_source(const SourcePos& position) const;

private:
    using Line = std::tuple<FileId, std::uint32_t, std::uint32_t>;  // and the offset, in a binary file
    static Line line_of(const SourcePos& at) { return {at.file, at.line, at.line > 0 ? none : at.offset}; }

    std::vector<Place> entities_;
    std::map<Line, Place> faces_;
    std::map<Line, Place> blocks_;  // where each brush and entity starts; it is taken to last until the next
};

}  // namespace levelc::html
