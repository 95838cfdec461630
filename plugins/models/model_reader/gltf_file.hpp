// A glTF file as tinygltf parses it, and checked ways into it. The library leaves indices and offsets unchecked.
#pragma once

#include <levelc/context.hpp>

#include <tiny_gltf.h>

#include <array>

namespace levelc::model_reader {

struct GltfFile {
    File file;
    tinygltf::Model model;
};

/// With its buffers. Of the images, only those in data URIs are loaded, as undecoded bytes.
GltfFile load_gltf(const File& file, Context& context);

[[noreturn]] void refuse_gltf(const GltfFile& gltf, const std::string& message);

/// `name` is the list's in the file.
template <class Item>
const Item& item_at(const GltfFile& gltf, const std::vector<Item>& list, std::string_view name, int index) {
    if (index < 0 || static_cast<std::size_t>(index) >= list.size())
        refuse_gltf(gltf, concat("/", name, '/', index, " is used, and that list has ", list.size(), " entries"));
    return list[index];
}

std::string_view view_bytes(const GltfFile& gltf, int view);

/// An accessor's elements, with 1 for each component that they lack. `least_width` components must be there.
using Element = std::array<double, 4>;
std::vector<Element> read_accessor(const GltfFile& gltf, int accessor, int least_width);

/// The first `count` of an accessor's 4 by 4 matrices, as four columns each.
std::vector<Element> read_matrices(const GltfFile& gltf, int accessor, std::size_t count);

/// For an index that was read as an Element. False for what is no number.
constexpr bool is_place_among(double index, std::size_t count) {
    return index >= 0 && index < static_cast<double>(count);
}

/// Each gives a null Value if there is no such thing.
const tinygltf::Value& member_of(const tinygltf::Value& object, const std::string& key);
const tinygltf::Value& extension_of(const tinygltf::ExtensionMap& extensions, const std::string& name);

inline double number_or(const tinygltf::Value& value, double fallback) {
    return value.IsNumber() ? value.GetNumberAsDouble() : fallback;
}
inline int index_or(const tinygltf::Value& value, int fallback) { return value.IsInt() ? value.Get<int>() : fallback; }

/// Empty unless it is an array of numbers.
std::vector<double> numbers_of(const tinygltf::Value& array);

/// glTF's colours are proportional to light, and a level's are sRGB.
Vec3 srgb_from_linear(const Vec3& color);

}  // namespace levelc::model_reader
