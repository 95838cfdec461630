// What every model format's reader does with the triangles and materials that it finds.
#pragma once

#include <levelc/context.hpp>

#include <array>
#include <map>

namespace levelc::model_reader {

/// In the file's own axes and units.
struct Vertex {
    Vec3 position{};
    Vec3 normal{};  // zero if the file gives none
    Vec2 uv{};      // in whole images; v grows downwards
    Color color{};
    Index point = none;  // in the frames of the model's clips
};

/// What a triangle has besides its corners.
struct Facing {
    Index material = 0;
    Index entity = 0;
    bool smooth = false;  // whatever its normals say
    SourcePos origin{};
};

/// Gathers a Scene whose entity 0 is the world.
class Builder {
public:
    /// `units` is how many of the file's units make a map unit, where a level's file says so.
    Builder(const File& file, Context& context, UpAxis file_up, double units = 1);

    bool is_level() const { return is_level_; }
    Scene& scene() { return scene_; }

    Vec3 direction_of(const Vec3& in_file) const;
    Vec3 position_of(const Vec3& in_file) const { return direction_of(in_file) * scale_; }
    double scale() const { return scale_; }
    /// Of the box around the triangles so far.
    Vec3 size() const { return is_empty(bounds_) ? Vec3{} : bounds_.max - bounds_.min; }

    /// Its name is made to fit a .lun, and to differ from the name of every other image.
    Index add_material(Material material, bool two_sided = false);

    /// Counter-clockwise from the front. One without area is dropped.
    void add_triangle(const std::array<Vertex, 3>& vertices, const Facing& facing);

    /// Whether the file is a model, and the profile asks for the clips of any. Reading them can take long.
    bool wants_clips() const;

    /// Its frames are in the file's axes and units.
    void add_clip(Clip clip);
    void warn_of_dropped_frames() const;

    /// Lights a level that has neither lights nor vertex colours; unlit, its plain surfaces would run together.
    void add_default_light();

    Scene finish();

private:
    void add_back_faces();
    void mention_if_tiny() const;

    File file_;
    Context& context_;
    UpAxis file_up_;
    bool is_level_;
    double scale_;
    Scene scene_;
    Box bounds_;
    std::vector<bool> two_sided_;                        // for each material
    std::map<std::string, const Image*> image_of_name_;  // by the name in lower case
};

/// To four decimals, for a number that becomes a key's text.
inline double rounded(double value) { return std::round(value * 1e4) / 1e4; }
inline Vec3 rounded(const Vec3& v) { return {rounded(v.x), rounded(v.y), rounded(v.z)}; }

/// From channels that run from 0 to 1.
Color color_of(const Vec3& channels, double alpha = 1);

}  // namespace levelc::model_reader
