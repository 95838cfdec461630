#include "plugins/models/gltf/document.hpp"

#include "formats/base64/base64.hpp"

#include <levelc/bytes.hpp>
#include <levelc/contract.hpp>

namespace levelc::gltf {
namespace {

std::string padding_after(std::size_t size) { return std::string((4 - size % 4) % 4, '\0'); }

std::size_t buffer_size(const Document& document) { return document.files_size + document.buffer.size(); }

std::string whole_buffer(const Document& document) {
    std::string bytes;
    bytes.reserve(buffer_size(document));
    for (const auto& file : document.files)
        append(bytes, *file, padding_after(file->size()));
    return bytes += document.buffer;
}

std::string json_of(const Document& document, bool embed_buffer) {
    JsonWriter json(embed_buffer ? 1 : 0);
    json.open('{').key("asset").open('{').field("version", "2.0").field("generator", "levelc");
    if (document.scale != 1)
        json.key("extras").open('{').field("scale", document.scale).close();
    json.close();
    if (!document.extensions.empty()) {
        json.key("extensionsUsed").open('[');
        for (const std::string_view extension : document.extensions)
            json.value(extension);
        json.close();
    }
    if (document.lights.size() > 0) {
        document.lights.write_to(json.key("extensions").open('{').key(lights_extension).open('{'), "lights");
        json.close().close();
    }
    if (!document.extras.empty()) {
        json.key("extras").open('{');
        for (const auto& [key, value] : document.extras)
            json.key(key).raw(value);
        json.close();
    }
    json.field("scene", 0);
    document.scenes.write_to(json, "scenes");
    document.nodes.write_to(json, "nodes");
    document.animations.write_to(json, "animations");
    document.meshes.write_to(json, "meshes");
    document.materials.write_to(json, "materials");
    document.textures.write_to(json, "textures");
    document.images.write_to(json, "images");
    document.samplers.write_to(json, "samplers");
    document.accessors.write_to(json, "accessors");
    document.views.write_to(json, "bufferViews");
    if (buffer_size(document) > 0) {
        json.key("buffers").open('[').open('{').field("byteLength", buffer_size(document));
        if (embed_buffer)
            json.key("uri").raw(
                concat("\"data:application/octet-stream;base64,", base64::encode(whole_buffer(document)), '"'));
        json.close().close();
    }
    return json.close().text();
}

}  // namespace

Index add_view(Document& document, std::size_t start, ViewTarget target, std::size_t stride) {
    const std::size_t length = document.buffer.size() - start;
    pad_to_multiple(document.buffer, 4);
    return document.views.add([&](JsonWriter& json) {
        json.field("buffer", 0).field("byteOffset", document.files_size + start).field("byteLength", length);
        if (stride > 0)
            json.field("byteStride", stride);
        if (target != ViewTarget::other)
            json.field("target", static_cast<unsigned>(target));
    });
}

Index add_file_view(Document& document, std::shared_ptr<const std::string> file) {
    LEVELC_ASSERT(document.buffer.empty());
    const std::size_t start = document.files_size, length = file->size();
    document.files_size += length + padding_after(length).size();
    document.files.push_back(std::move(file));
    return document.views.add(
        [&](JsonWriter& json) { json.field("buffer", 0).field("byteOffset", start).field("byteLength", length); });
}

Index add_accessor(Document& document, const Accessor& accessor) {
    return document.accessors.add([&](JsonWriter& json) {
        json.field("bufferView", accessor.view).field("byteOffset", accessor.offset).field("count", accessor.count);
        json.field("componentType", static_cast<unsigned>(accessor.component)).field("type", accessor.type);
        if (accessor.bounds)
            json.field("min", accessor.bounds->min).field("max", accessor.bounds->max);
        if (accessor.normalized)
            json.field("normalized", true);
    });
}

Index add_indices(Document& document, std::span<const Index> indices, std::size_t vertex_count) {
    const bool narrow = vertex_count <= 65535;  // the index 65535 itself is reserved
    const std::size_t start = document.buffer.size();
    for (const Index index : indices) {
        if (narrow)
            put<std::uint16_t>(document.buffer, static_cast<std::uint16_t>(index));
        else
            put<std::uint32_t>(document.buffer, index);
    }
    const Index view = add_view(document, start, ViewTarget::indices);
    return add_accessor(document, {view, 0, indices.size(), narrow ? Component::uint16 : Component::uint32, "SCALAR"});
}

void write_indices(JsonWriter& json, std::string_view key, std::span<const Index> indices) {
    if (indices.empty())
        return;
    json.key(key).open('[');
    for (const Index index : indices)
        json.value(index);
    json.close();
}

std::string to_gltf(const Document& document) { return json_of(document, true) + '\n'; }

void write_glb(Document document, WriteContext& context) {
    constexpr std::size_t header_size = 12, chunk_header_size = 8;
    std::string json = json_of(document, false);
    pad_to_multiple(json, 4, ' ');
    const std::size_t binary_size = buffer_size(document);
    const std::uint64_t size =
        header_size + chunk_header_size + json.size() + (binary_size == 0 ? 0 : chunk_header_size + binary_size);
    if (size > std::numeric_limits<std::uint32_t>::max())
        throw Error({}, "too-large", concat("the model takes ", size, " bytes, and a .glb can hold 4 GiB"));

    std::string bytes = "glTF";
    put<std::uint32_t>(bytes, 2);
    put<std::uint32_t>(bytes, static_cast<std::uint32_t>(size));
    put<std::uint32_t>(bytes, static_cast<std::uint32_t>(json.size()));
    append(bytes, "JSON", json);
    if (binary_size > 0) {
        put<std::uint32_t>(bytes, static_cast<std::uint32_t>(binary_size));
        append(bytes, "BIN", '\0');
    }
    context.write(std::move(bytes));
    for (const auto& file : document.files) {
        context.write_shared(file);
        context.write(padding_after(file->size()));
    }
    context.write(std::move(document.buffer));
}

}  // namespace levelc::gltf
