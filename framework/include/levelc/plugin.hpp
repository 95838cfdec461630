// A plugin is a loadable module that exports one constant table. See docs/plugins.md.
#pragma once

#include <levelc/context.hpp>
#include <levelc/options.hpp>
#include <levelc/parallel.hpp>
#include <levelc/scene.hpp>
#include <levelc/target.hpp>

#include <concepts>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelc {

template <class Signature>
class Callback;

/// A function in a table. Give it a plain function, or a lambda that captures nothing. A table that is made at run
/// time, as a script's is, may give it an object to call instead.
template <class Result, class... Arguments>
class Callback<Result(Arguments...)> {
public:
    using Function = Result (*)(Arguments...);

    constexpr Callback(Function function = nullptr) : function_(function) {}  // NOLINT(*-explicit-*)
    template <std::convertible_to<Function> Lambda>
    constexpr Callback(Lambda lambda) : function_(lambda) {}  // NOLINT(*-explicit-*)

    /// `object` must last as long as the table.
    template <class Object>
    static Callback bound_to(const Object& object) {
        Callback callback;
        callback.object_ = &object;
        callback.call_object_ = [](const void* bound, Arguments... arguments) -> Result {
            return (*static_cast<const Object*>(bound))(arguments...);
        };
        return callback;
    }

    Result operator()(Arguments... arguments) const {
        return object_ != nullptr ? call_object_(object_, arguments...) : function_(arguments...);
    }
    constexpr explicit operator bool() const { return function_ != nullptr || object_ != nullptr; }
    friend constexpr bool operator==(const Callback&, const Callback&) = default;

private:
    Function function_ = nullptr;
    const void* object_ = nullptr;
    Result (*call_object_)(const void*, Arguments...) = nullptr;
};

/// When a pass runs.
enum class Stage : std::uint8_t {
    read,     // on the Scene as read, for every writer
    expand,   // next, but only for writers that need polygons or hulls
    surface,  // on the culled and merged polygons, before they are split, rounded and triangulated
};

/// Runs when the profile's `passes` lists it, or when a reader or writer brings it along.
struct Pass {
    std::string_view name{}, help{};
    Stage stage = Stage::read;
    Callback<void(Scene&, Context&)> run{};
};

struct Reader {
    std::string_view name{}, help{};
    std::string_view extensions{};  // ".a .b", lower case
    /// Whether the content is this format's. It decides between readers, and where the extension is unknown.
    Callback<bool(std::string_view bytes)> recognizes{};
    Callback<Scene(const File&, Context&)> read{};
    /// In place of `read`, for a file that can hold several named Scenes.
    Callback<std::vector<Scene>(const File&, Context&)> read_pack{};
    /// Further lines for --info.
    Callback<std::string(const Scene&, Context&)> describe{};
    std::span<const Pass> passes{};
    /// For a file that no reader of its extension takes: what people mistake it for and what to do, or empty.
    Callback<std::string_view(std::string_view bytes)> explain_mistake{};
    /// If the input is a folder that holds a file of this name, that file is read.
    std::string_view folder_index{};
};

/// What a writer wants in its Scene; the host runs the passes that get there. With nothing set, it is as read.
struct Needs {
    bool brushes = false;    // refuses a level that has only polygons
    bool polygons = false;   // Scene::mesh, records and texture_count
    bool triangles = false;  // implies polygons
    bool hulls = false;
    bool images = false;
    bool png_suffices = false;  // an image that has Image::png may come without its pixels
    bool cells = false;         // with their visibility
    bool light = false;         // Scene::light, and by default baked into the corners' colours
    double grid = 0;            // rounds positions to this step, in output units, if it is coarser than the profile's
    bool shared_props = false;  // props stay out of the mesh: the writer places Scene::models itself
    bool inspection = false;    // all the debug meshes, whatever the profile says; and a leak is no error
    bool behaviour = false;     // the lamps and movers of Scene::behaviour
    Target target{};

    friend bool operator==(const Needs&, const Needs&) = default;
};

struct Writer {
    std::string_view name{}, help{};
    std::string_view extensions{};     // ".a .b"; the first is the default
    std::string_view kinds = "level";  // the Scene::kind values that it takes, separated by spaces
    Needs needs{};
    /// For needs that depend on options or on the Scene as read.
    Callback<void(Needs&, const Scene&, Context&)> adjust_needs{};
    Callback<void(const Scene&, WriteContext&)> write{};
    std::span<const Pass> passes{};
    /// In place of `write`, for a format that puts all the Scenes of a pack into one output.
    Callback<void(std::span<const Scene>, WriteContext&)> write_pack{};
    /// People edit files of this format, so the host keeps a copy of any that is not its own output, unchanged.
    bool editable = false;
    /// For a format that other programs write too: text within the first 4 KiB of every output. The host keeps a copy
    /// of a file that lacks it.
    std::string_view signature{};
};

/// An archive of files. It may be far too large to hold, so it is read in parts.
struct FileArchive {
    std::uint64_t size = 0;
    std::function<std::string(std::uint64_t offset, std::size_t size)> read{};  // fewer bytes only at the end
    mutable std::shared_ptr<void> state{};  // for the source to keep its directory between calls
};

struct ArchiveMember {
    std::string name{};
    std::uint64_t place = 0;  // whatever lets the source find it again
    std::uint64_t size = 0;   // unpacked; the host checks it against its limits before it asks for the bytes
};

/// An image format, or an archive of images. For the former, `list` is null and `entry` is empty.
/// An archive of files has only `list_files` and `unpack`, and a script format only `read_script`.
struct ImageSource {
    std::string_view name{}, help{};
    std::string_view extensions{};
    std::vector<std::string> (*list)(const File&, Context&) = nullptr;
    ImageSize (*size)(const File&, std::string_view entry, Context&) = nullptr;
    Image (*decode)(const File&, std::string_view entry, Context&) = nullptr;
    /// Optional: Image::png without the cost of decoding; empty to have `decode` called after all.
    std::string (*as_png)(const File&, std::string_view entry, Context&) = nullptr;
    /// Optional: the look and flags without the cost of decoding; nothing to have `decode` called after all.
    /// It may be called on several threads at once. An archive of images that lacks it counts as opaque.
    std::optional<TextureFacts> (*facts)(const File&, std::string_view entry) = nullptr;
    std::vector<ArchiveMember> (*list_files)(const FileArchive&) = nullptr;
    std::string (*unpack)(const FileArchive&, const ArchiveMember&) = nullptr;
    std::vector<TextureFacts> (*read_script)(const File&, Context&) = nullptr;
    /// Optional: as `as_png`, for Image::jpeg.
    std::string (*as_jpeg)(const File&, std::string_view entry, Context&) = nullptr;
    /// Optional, for an image format: as `decode`. It needs no Context, so a level's images are decoded side by side.
    Image (*decode_alone)(const File&) = nullptr;
};

struct Plugin;

/// The text of a script, or nothing if there is no such file. The host notes each as a dependency of the conversions
/// that use the plugin. It may be kept, and called on any thread.
using ScriptSource = std::function<std::optional<std::string>(const std::string& path)>;

/// A fault in a script itself. `origin` has the line, and the host finds the file by `path`.
struct LEVELC_SHARED_TYPE ScriptError : Error {
    ScriptError(std::string script, std::uint32_t line, std::string_view error_code, const std::string& message)
        : Error({.line = line}, error_code, message), path(std::move(script)) {}

    std::string path;
};

/// Makes plugins out of the files that have one of its extensions.
struct Interpreter {
    std::string_view name{}, help{};
    std::string_view extensions{};
    /// Null for a script that is no plugin, such as one that others include. Throws ScriptError.
    std::shared_ptr<const Plugin> (*load)(const std::string& path, const ScriptSource& source) = nullptr;
};

struct Plugin {
    std::span<const Reader> readers{};
    std::span<const Writer> writers{};
    std::span<const Pass> passes{};
    std::span<const ImageSource> image_sources{};
    std::span<const Option> options{};
    std::span<const Interpreter> interpreters{};
};

/// Changes with the layout of any type in the SDK. The host checks it before it touches the table.
inline constexpr std::uint32_t abi_version = 3;

}  // namespace levelc

// Standard types cross the boundary, so both sides must lay them out alike.
#if defined(_LIBCPP_VERSION)
#define LEVELC_TOOLCHAIN "libc++"
#elif defined(_GLIBCXX_DEBUG)
#define LEVELC_TOOLCHAIN "libstdc++ debug"
#elif defined(__GLIBCXX__) && _GLIBCXX_USE_CXX11_ABI
#define LEVELC_TOOLCHAIN "libstdc++"
#elif defined(__GLIBCXX__)
#define LEVELC_TOOLCHAIN "libstdc++ old ABI"
#elif defined(_ITERATOR_DEBUG_LEVEL) && _ITERATOR_DEBUG_LEVEL > 0
#define LEVELC_TOOLCHAIN "msvc debug"
#else
#define LEVELC_TOOLCHAIN "msvc"
#endif

#ifdef _WIN32
#define LEVELC_EXPORT extern "C" __declspec(dllexport)
#else
#define LEVELC_EXPORT extern "C" [[gnu::visibility("default")]]
#endif

/// Once in each plugin, outside any namespace: `LEVELC_PLUGIN(.readers = readers, .options = options)`.
#ifdef LEVELC_LINKED_TABLE  // levelc_add_linked_plugin gives each table its own name, so that several fit one program
#define LEVELC_PLUGIN(...) extern "C" constinit const levelc::Plugin LEVELC_LINKED_TABLE = {__VA_ARGS__};
#else
#define LEVELC_PLUGIN(...)                                                        \
    LEVELC_EXPORT constinit const std::uint32_t levelc_abi = levelc::abi_version; \
    LEVELC_EXPORT constinit const char levelc_toolchain[32] = LEVELC_TOOLCHAIN;   \
    LEVELC_EXPORT constinit const levelc::Plugin levelc_plugin = {__VA_ARGS__};
#endif
