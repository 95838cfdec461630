// A glTF file in the making: its top-level arrays and its one buffer.
#pragma once

#include "plugins/models/model/names.hpp"

#include <levelc/context.hpp>
#include <levelc/json.hpp>

#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace levelc::gltf {

/// An array of JSON objects that refer to each other by position.
class List {
public:
    List() { json_.open('['); }

    /// Appends the object whose fields `fill(JsonWriter&)` writes, and returns its position.
    template <class Fill>
    Index add(const Fill& fill) {
        fill(json_.open('{'));
        json_.close();
        return size_++;
    }

    Index size() const { return size_; }

    /// glTF forbids empty arrays, so an empty list writes nothing.
    void write_to(JsonWriter& json, std::string_view key) const {
        if (size_ > 0)
            json.key(key).raw(json_.text() + ']');
    }

private:
    JsonWriter json_;
    Index size_ = 0;
};

inline constexpr std::string_view lights_extension = "KHR_lights_punctual", unlit_extension = "KHR_materials_unlit";

struct Document {
    List scenes, nodes, meshes, materials, textures, images, samplers, accessors, views, lights, animations;
    std::set<std::string_view> extensions;
    std::map<std::string_view, std::string> extras;  // of the whole file; each value is JSON
    model::UniqueWords material_names;
    std::vector<std::shared_ptr<const std::string>> files;  // the buffer starts with these images, each padded
    std::size_t files_size = 0;
    std::string buffer;  // and goes on with this
    double scale = 1;    // the profile's, recorded so that the file can be read back in map units
};

enum class ViewTarget : std::uint16_t { other = 0, vertices = 34962, indices = 34963 };

/// Makes a view of the buffer from `start` to its end, then pads the buffer for the next one.
Index add_view(Document& document, std::size_t start, ViewTarget target, std::size_t stride = 0);

/// Makes a view of an image's file. All of these must come before anything is put into Document::buffer.
Index add_file_view(Document& document, std::shared_ptr<const std::string> file);

enum class Component : std::uint16_t { int8 = 5120, uint8 = 5121, uint16 = 5123, uint32 = 5125, float32 = 5126 };

struct Accessor {
    Index view;
    std::size_t offset, count;
    Component component;
    std::string_view type;
    std::optional<Box> bounds{};
    bool normalized = false;
};

Index add_accessor(Document& document, const Accessor& accessor);

/// Stores a primitive's indices as narrow as they can be, and returns their accessor.
Index add_indices(Document& document, std::span<const Index> indices, std::size_t vertex_count);

/// Writes nothing for an empty list.
void write_indices(JsonWriter& json, std::string_view key, std::span<const Index> indices);

/// The buffer is embedded as a data URI.
std::string to_gltf(const Document& document);
void write_glb(Document document, WriteContext& context);

}  // namespace levelc::gltf
