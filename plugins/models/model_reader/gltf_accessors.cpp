// From a glTF's buffers to numbers, with every range checked.
#include "plugins/models/model_reader/gltf_file.hpp"
#include "plugins/models/model_reader/readers.hpp"

#include <levelc/bytes.hpp>

namespace levelc::model_reader {
namespace {

/// How the elements of an accessor, or of a part of a sparse one, are stored.
struct Storage {
    int view = 0;
    std::uint64_t offset = 0;
    int component = 0, width = 1;
    bool normalized = false;
    bool packed = false;  // the view's stride does not count
};

template <class Integer>
double get_integer(ByteReader& reader, bool normalized) {
    const double value = reader.get<Integer>();
    return normalized ? std::max(value / std::numeric_limits<Integer>::max(), -1.0) : value;
}

double get_component(ByteReader& reader, const Storage& storage) {
    switch (storage.component) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return get_integer<std::int8_t>(reader, storage.normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return get_integer<std::uint8_t>(reader, storage.normalized);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return get_integer<std::int16_t>(reader, storage.normalized);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return get_integer<std::uint16_t>(reader, storage.normalized);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return reader.get<float>();
        default:
            return reader.get<std::uint32_t>();
    }
}

std::vector<Element> read_elements(const GltfFile& gltf, int accessor, const Storage& storage, std::size_t count) {
    const int component_size = tinygltf::GetComponentSizeInBytes(static_cast<std::uint32_t>(storage.component));
    if (component_size < 1 || component_size > 4)
        refuse_gltf(gltf, concat("/accessors/", accessor, " has the component type ", storage.component));
    const std::string_view bytes = view_bytes(gltf, storage.view);
    const std::uint64_t size = static_cast<std::uint64_t>(component_size) * storage.width;
    const std::uint64_t stride =
        storage.packed ? size : std::max<std::uint64_t>(gltf.model.bufferViews[storage.view].byteStride, size);
    if (count > 0 && (storage.offset > bytes.size() || (count - 1) * stride + size > bytes.size() - storage.offset))
        refuse_gltf(gltf, concat("/accessors/", accessor, " reaches beyond its buffer view"));

    std::vector<Element> elements(count, {1, 1, 1, 1});
    ByteReader reader(bytes, gltf.file.id);
    for (std::size_t i = 0; i < count; ++i) {
        reader.seek(storage.offset + i * stride);
        for (int k = 0; k < storage.width; ++k)
            elements[i][k] = get_component(reader, storage);
    }
    return elements;
}

/// A sparse accessor replaces some of its elements.
void apply_sparse(const GltfFile& gltf, int index, Storage storage, std::vector<Element>& elements) {
    const auto& sparse = gltf.model.accessors[index].sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    if (count > elements.size())
        refuse_gltf(gltf, concat("/accessors/", index, " replaces more elements than it has"));
    const Storage places_storage{sparse.indices.bufferView, static_cast<std::uint64_t>(sparse.indices.byteOffset),
                                 sparse.indices.componentType};
    storage.view = sparse.values.bufferView;
    storage.offset = static_cast<std::uint64_t>(sparse.values.byteOffset);
    const std::vector<Element> places = read_elements(gltf, index, places_storage, count);
    const std::vector<Element> values = read_elements(gltf, index, storage, count);
    for (std::size_t i = 0; i < count; ++i) {
        if (!is_place_among(places[i][0], elements.size()))
            refuse_gltf(gltf, concat("/accessors/", index, " replaces an element that it does not have"));
        elements[static_cast<std::size_t>(places[i][0])] = values[i];
    }
}

}  // namespace

std::string_view view_bytes(const GltfFile& gltf, int view) {
    const tinygltf::BufferView& range = item_at(gltf, gltf.model.bufferViews, "bufferViews", view);
    const std::vector<unsigned char>& data = item_at(gltf, gltf.model.buffers, "buffers", range.buffer).data;
    if (range.byteOffset > data.size() || range.byteLength > data.size() - range.byteOffset)
        refuse_gltf(gltf, concat("/bufferViews/", view, " reaches beyond its buffer"));
    return {reinterpret_cast<const char*>(data.data()) + range.byteOffset, range.byteLength};
}

std::vector<Element> read_accessor(const GltfFile& gltf, int accessor, int least_width) {
    const tinygltf::Accessor& source = item_at(gltf, gltf.model.accessors, "accessors", accessor);
    const int width = tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(source.type));
    if (width < least_width || width > 4)
        refuse_gltf(gltf, concat("/accessors/", accessor, " has the wrong type for its use"));
    if (source.count > 3 * max_triangles)
        throw Error({gltf.file.id}, "model-too-large",
                    concat("/accessors/", accessor, " passes the limit of ", 3 * max_triangles, " elements"));

    const Storage storage{source.bufferView, source.byteOffset, source.componentType, width, source.normalized};
    std::vector<Element> elements = source.bufferView == -1 ? std::vector<Element>(source.count)
                                                            : read_elements(gltf, accessor, storage, source.count);
    if (source.sparse.isSparse)
        apply_sparse(gltf, accessor, storage, elements);
    return elements;
}

std::vector<Element> read_matrices(const GltfFile& gltf, int accessor, std::size_t count) {
    const tinygltf::Accessor& source = item_at(gltf, gltf.model.accessors, "accessors", accessor);
    if (source.type != TINYGLTF_TYPE_MAT4 || source.count < count || source.bufferView == -1 || source.sparse.isSparse)
        refuse_gltf(gltf,
                    concat("/accessors/", accessor, " must hold ", counted(count, "matrix", "matrices"), " in full"));
    const Storage columns{source.bufferView, source.byteOffset, source.componentType, 4, source.normalized, true};
    return read_elements(gltf, accessor, columns, 4 * count);
}

}  // namespace levelc::model_reader
