#include "plugins/models/model_reader/gltf_file.hpp"

#include "plugins/models/model_reader/readers.hpp"

#include <levelc/bytes.hpp>
#include <levelc/encoding.hpp>

namespace levelc::model_reader {
namespace {

// The library recurses into nested JSON, keeps about a kilobyte for each object, and copies each buffer.
constexpr std::size_t max_json_depth = 64, max_json_values = 4'000'000, max_json_objects = 500'000;
constexpr std::size_t max_buffer_bytes = std::size_t{256} << 20U, max_listed_materials = 65'536;

void check_buffer_bytes(std::uint64_t bytes, const File& file) {
    if (bytes > max_buffer_bytes)
        throw Error({file.id}, "model-too-large",
                    concat("the buffers pass the limit of ", max_buffer_bytes >> 20U, " MiB"));
}

struct Chunks {
    std::string_view json, binary;
};

Chunks chunks_of(const File& file) {
    ByteReader reader(file.bytes, file.id);
    reader.take(4);
    if (const auto version = reader.get<std::uint32_t>(); version != 2)
        throw Error(at_offset(file.id, 4), "bad-model", concat("this is glTF ", version, ", and only 2 is known"));
    const auto size = reader.get<std::uint32_t>();
    ByteReader(file.bytes, file.id).require(size);
    const auto take_chunk = [&] {
        const auto length = reader.get<std::uint32_t>();
        reader.take(4);
        return reader.take(length);
    };
    return {take_chunk(), reader.offset() < size ? take_chunk() : std::string_view()};
}

/// Refuses JSON that would cost the library too much, without parsing it.
void check_json_size(const Chunks& chunks, const File& file) {
    std::size_t depth = 0, values = 0, objects = 0, buffers = 0, materials = 0;
    std::string_view section;  // the latest string of the outermost object
    for (std::size_t i = 0; i < chunks.json.size(); ++i) {
        const char c = chunks.json[i];
        if (c == '"') {
            const std::size_t start = ++i;
            while (i < chunks.json.size() && chunks.json[i] != '"')
                i += chunks.json[i] == '\\' ? 2 : 1;
            if (depth == 1)
                section = chunks.json.substr(start, i - start);
        }
        values += c == ',' ? 1 : 0;
        objects += c == '{' ? 1 : 0;
        buffers += c == '{' && depth == 2 && section == "buffers" ? 1 : 0;
        materials += c == '{' && depth == 2 && section == "materials" ? 1 : 0;
        depth += c == '{' || c == '[' ? 1 : 0;
        depth -= (c == '}' || c == ']') && depth > 0 ? 1 : 0;
        if (depth > max_json_depth || values > max_json_values || objects > max_json_objects)
            throw Error(at_offset(file.id, static_cast<std::size_t>(chunks.json.data() - file.bytes.data()) + i),
                        "model-too-large",
                        concat("the JSON passes the limit of ", max_json_depth, " levels, ", max_json_objects,
                               " objects or ", max_json_values, " values"));
    }
    if (materials > max_listed_materials)
        throw Error({file.id}, "model-too-large",
                    concat("the JSON passes the limit of ", max_listed_materials, " materials"));
    check_buffer_bytes(std::uint64_t{buffers} * chunks.binary.size(), file);
}

/// The library reads a plus in a URI as a blank, and refuses a data URI of a media type that it does not know, such as
/// WebP's. Nothing if the JSON has neither.
std::optional<std::string> with_plain_uris(std::string_view json) {
    constexpr std::string_view key = "\"uri\"", plain_type = "data:application/octet-stream";
    std::string result;
    std::size_t copied = 0;
    const auto replace = [&](std::size_t at, std::size_t size, std::string_view text) {
        append(result, json.substr(copied, at - copied), text);
        copied = at + size;
    };
    for (std::size_t at = 0; (at = json.find(key, at)) != std::string_view::npos;) {
        const std::size_t quote = json.find_first_not_of(" \t\r\n:", at += key.size());
        if (quote == std::string_view::npos || json[quote] != '"' ||
            json.substr(at, quote - at).find(':') == std::string_view::npos)
            continue;
        const std::size_t start = quote + 1;
        const std::string_view uri = json.substr(start, json.find('"', start) - start);
        if (!uri.starts_with("data:")) {
            for (std::size_t plus = 0; (plus = uri.find('+', plus)) != std::string_view::npos; ++plus)
                replace(start + plus, 1, "%2B");
        } else if (const std::size_t type_size = uri.find(";base64,");
                   type_size != std::string_view::npos && uri.substr(0, type_size) != plain_type) {
            replace(start, type_size, plain_type);
        }
        at = start + uri.size();
    }
    return copied > 0 ? std::optional(result += json.substr(copied)) : std::nullopt;
}

/// The library cuts whole numbers in `extras` down to 32 bits. So a long one becomes a string, or in a list, where it
/// has to stay a number, gets a decimal point. Nothing if the JSON has none.
std::optional<std::string> with_long_numbers_kept(std::string_view json) {
    constexpr std::size_t safe_digits = 9;
    std::string result;
    std::size_t copied = 0, depth = 0;
    char before = ' ';       // the latest character that is no blank
    bool in_extras = false;  // from that key to the end of its value
    for (std::size_t i = json.find("\"extras\"") != std::string_view::npos ? 0 : json.size(); i < json.size(); ++i) {
        const std::size_t start = i;
        const char c = json[i];
        if (c == '"') {
            for (++i; i < json.size() && json[i] != '"';)
                i += json[i] == '\\' ? 2 : 1;
            in_extras = in_extras || json.substr(start, i - start) == "\"extras";
        } else if (in_extras && (c == '-' || is_digit(c))) {
            i = std::min(json.find_first_not_of("+-.0123456789eE", i), json.size()) - 1;
            const std::string_view number = json.substr(start, i + 1 - start);
            if (number.size() > safe_digits && number.find_first_of(".eE") == std::string_view::npos) {
                append(result, json.substr(copied, start - copied),
                       before == ':' ? concat('"', number, '"') : concat(number, ".0"));
                copied = i + 1;
            }
        } else if (in_extras && (c == '{' || c == '[')) {
            ++depth;
        } else if (in_extras && (c == '}' || c == ']' || c == ',')) {
            in_extras = depth > 0;
            depth -= c != ',' && depth > 0 ? 1 : 0;
        }
        before = is_blank(c) ? before : c;
    }
    return copied > 0 ? std::optional(result += json.substr(copied)) : std::nullopt;
}

std::string glb_of(std::string json, std::string_view binary) {
    pad_to_multiple(json, 4, ' ');
    std::string bytes = "glTF";
    for (const std::size_t field :
         {std::size_t{2}, 20 + json.size() + (binary.empty() ? 0 : 8 + binary.size()), json.size()})
        put<std::uint32_t>(bytes, static_cast<std::uint32_t>(field));
    append(bytes, "JSON", json);
    if (!binary.empty()) {
        put<std::uint32_t>(bytes, static_cast<std::uint32_t>(binary.size()));
        append(bytes, "BIN", '\0', binary);
    }
    return bytes;
}

/// Serves the library's requests for files through the host.
struct BufferFiles {
    const File& model;
    Context& context;
    std::size_t bytes_read = 0;

    /// Images are refused here and read later, if a material needs them.
    std::optional<File> find(const std::string& name) const {
        for (const std::string_view extension : {".png", ".jpg", ".jpeg", ".webp", ".ktx2", ".dds"})
            if (lower(name).ends_with(extension))
                return std::nullopt;
        return context.read_file(concat(folder_of(model.path), name));
    }

    static bool exists(const std::string& name, void* self) {
        return static_cast<BufferFiles*>(self)->find(name).has_value();
    }

    static bool read(std::vector<unsigned char>* bytes, std::string* /*error*/, const std::string& name, void* self) {
        BufferFiles& files = *static_cast<BufferFiles*>(self);
        const std::string_view content = files.find(name).value_or(File{}).bytes;
        files.bytes_read += content.size();
        check_buffer_bytes(files.bytes_read, files.model);
        bytes->assign(content.begin(), content.end());
        return true;
    }
};

/// The library does not check that a buffer view lies within its buffer, so those bytes are left for `view_bytes`.
bool keep_undecoded(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                    int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*user*/) {
    if (image->bufferView == -1)
        image->image.assign(bytes, bytes + size);
    return true;
}

/// Returns the library's complaint, or nothing.
std::optional<std::string> parse_into(GltfFile& gltf, const Chunks& chunks, Context& context) {
    BufferFiles files{gltf.file, context};
    tinygltf::FsCallbacks callbacks{};
    callbacks.FileExists = BufferFiles::exists;
    callbacks.ExpandFilePath = [](const std::string& path, void*) { return path; };
    callbacks.ReadWholeFile = BufferFiles::read;
    callbacks.user_data = &files;
    tinygltf::TinyGLTF parser;
    parser.SetFsCallbacks(callbacks);
    parser.SetImageLoader(keep_undecoded, nullptr);

    std::string error, warning;
    std::optional<std::string> mended = with_plain_uris(chunks.json);
    if (auto further = with_long_numbers_kept(mended ? *mended : chunks.json))
        mended = std::move(further);
    if (mended && gltf.file.bytes.starts_with("glTF"))
        mended = glb_of(std::move(*mended), chunks.binary);
    const std::string_view bytes = mended ? *mended : gltf.file.bytes;
    try {
        if (bytes.starts_with("glTF")
                ? parser.LoadBinaryFromMemory(&gltf.model, &error, &warning,
                                              reinterpret_cast<const unsigned char*>(bytes.data()),
                                              static_cast<unsigned>(bytes.size()))
                : parser.LoadASCIIFromString(&gltf.model, &error, &warning, bytes.data(),
                                             static_cast<unsigned>(bytes.size()), ""))
            return std::nullopt;
    } catch (const std::out_of_range&) {
        return "a buffer or image is empty";
    }
    std::string_view lines = error;
    return std::string(take_text_line(lines).substr(0, 200));
}

/// Of the extensions that a file can require, these change what its numbers mean.
void refuse_compression(const GltfFile& gltf) {
    for (const std::string& name : gltf.model.extensionsRequired)
        if (name.ends_with("_compression") || name == "EXT_mesh_gpu_instancing")
            throw Error({gltf.file.id}, "unsupported-model",
                        concat("the model needs the extension ", excerpt(name), "; export it without that"));
}

}  // namespace

bool is_gltf(std::string_view bytes) {
    const bool is_json = trimmed(bytes.substr(0, 64)).starts_with('{');
    return bytes.starts_with("glTF") || (is_json && bytes.find("\"asset\"") != std::string_view::npos &&
                                         bytes.find("\"accessors\"") != std::string_view::npos);
}

GltfFile load_gltf(const File& file, Context& context) {
    const Chunks chunks = file.bytes.starts_with("glTF") ? chunks_of(file) : Chunks{file.bytes, {}};
    check_json_size(chunks, file);
    GltfFile gltf{file, {}};
    const std::optional<std::string> complaint = parse_into(gltf, chunks, context);
    refuse_compression(gltf);  // first, since it may be the cause of the complaint
    if (complaint)
        refuse_gltf(gltf, *complaint);
    if (!gltf.model.asset.version.starts_with('2'))
        refuse_gltf(gltf, concat("it has version ", excerpt(gltf.model.asset.version), ", and only 2 is known"));
    return gltf;
}

void refuse_gltf(const GltfFile& gltf, const std::string& message) {
    throw Error({gltf.file.id}, "bad-model", "the glTF is not valid: " + message);
}

const tinygltf::Value& member_of(const tinygltf::Value& object, const std::string& key) {
    static const tinygltf::Value null;
    return object.IsObject() ? object.Get(key) : null;
}

const tinygltf::Value& extension_of(const tinygltf::ExtensionMap& extensions, const std::string& name) {
    static const tinygltf::Value null;
    const auto found = extensions.find(name);
    return found != extensions.end() ? found->second : null;
}

std::vector<double> numbers_of(const tinygltf::Value& array) {
    std::vector<double> numbers;
    for (const tinygltf::Value& item : array.Get<tinygltf::Value::Array>()) {
        if (!item.IsNumber())
            return {};
        numbers.push_back(item.GetNumberAsDouble());
    }
    return numbers;
}

Vec3 srgb_from_linear(const Vec3& color) {
    const auto encoded = [](double x) { return x <= 0.0031308 ? 12.92 * x : 1.055 * std::pow(x, 1 / 2.4) - 0.055; };
    return {encoded(color.x), encoded(color.y), encoded(color.z)};
}

}  // namespace levelc::model_reader
