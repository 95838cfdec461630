// What a plugin can ask of the host. The host owns every file, so that it sees each dependency and can commit the
// outputs together. Paths are UTF-8 with forward slashes. Call a context only from the thread that it was given to.
#pragma once

#include <levelc/diagnostics.hpp>
#include <levelc/options.hpp>
#include <levelc/scene.hpp>
#include <levelc/text.hpp>

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace levelc {

/// The views last until the conversion ends.
struct File {
    FileId id = 0;
    std::string_view path{};
    std::string_view bytes{};
};

/// "maps/" for "maps/a.map", and "" for "a.map".
constexpr std::string_view folder_of(std::string_view path) { return path.substr(0, path.rfind('/') + 1); }
constexpr std::string_view file_name_of(std::string_view path) { return path.substr(folder_of(path).size()); }
constexpr std::string_view stem_of(std::string_view path) {
    const std::string_view name = file_name_of(path);
    return name.substr(0, name.rfind('.'));
}

/// What a game's own files say of a texture. The game rules decide what that means.
struct TextureFacts {
    std::string name{};                 // of a script's entry
    std::vector<std::string> images{};  // that can show that entry, the best first
    std::vector<std::string> words{};   // a script's keywords, in lower case: "surfaceparm water"
    std::optional<FaceFlags> flags{};   // for the faces that have none
    Look look = Look::opaque;           // as the pixels say; never sky
    std::string source{};               // the file that says so; the host fills it in
};

class LEVELC_SHARED_TYPE Context : public Diagnostics {
public:
    /// The value in force of a declared option.
    virtual const Value& option(std::string_view key) = 0;

    bool flag(std::string_view key) { return option(key).text == "true"; }
    double number(std::string_view key) { return parse_number(option(key).text).value_or(0); }
    std::int64_t integer(std::string_view key) { return parse_integer(option(key).text).value_or(0); }
    const std::string& text(std::string_view key) { return option(key).text; }

    /// The file being converted.
    virtual File input() = 0;
    /// A side file, in any letter case and with either slash; nothing if it does not exist, or lies outside the
    /// project in a folder that the user has not named.
    virtual std::optional<File> read_file(std::string_view path) = 0;
    /// The names in a folder, sorted; none if it does not exist.
    virtual std::vector<std::string> list_folder(std::string_view path) = 0;
    /// A side file through the reader that suits it.
    virtual Scene read_scene(const File& file) = 0;
    virtual Value read_yaml(const File& file) = 0;
    /// The installation's read-only data, ending in a slash.
    virtual std::string data_folder() = 0;

    /// A texture, from wherever the command line, the profile and Scene::image_sources say to look.
    virtual std::optional<ImageSize> image_size(std::string_view name) = 0;
    /// Its pixels, halved until no side is longer than `longest_side`.
    virtual std::shared_ptr<const Image> reduced_image(std::string_view name, std::uint32_t longest_side) = 0;
    std::shared_ptr<const Image> image(std::string_view name) { return reduced_image(name, none); }
    /// Its Image::png or Image::jpeg with no pixels, which spares decoding it; null if it is of another format.
    virtual std::shared_ptr<const Image> encoded_image(std::string_view name) = 0;

    /// How many threads a step may use. Results must not depend on it.
    virtual unsigned jobs() = 0;
    /// `fraction` runs from 0 to 1.
    virtual void progress(std::string_view step, double fraction) = 0;
    /// Throws Error if the conversion has been cancelled, as `progress` does. It is cheap enough for an inner loop.
    virtual void stop_if_cancelled() const = 0;
    /// Adds a clause to the summary line.
    virtual void summarize(std::string clause) = 0;
    /// Adds a JSON value to the report; "a.b" puts `b` into the object `a`.
    virtual void measure(std::string_view key, std::string json) = 0;
    /// Writes INPUT with another extension even if the conversion fails, to explain why. Returns its path.
    virtual std::string write_evidence(std::string_view extension, std::string bytes) = 0;

    /// The pixels of an image that a model names or holds, in any format that has an ImageSource. Throws Error.
    virtual Image decode_image(const File& file) = 0;
    /// The same as `encoded_image` gives it.
    virtual std::shared_ptr<const Image> copy_image(const File& file) = 0;
    /// One for each name.
    virtual std::vector<TextureFacts> texture_facts(std::span<const std::string_view> names) = 0;
    /// A file by its path below the game's folder, such as "pics/colormap.pcx": loose, or from an archive.
    virtual std::optional<File> game_file(std::string_view path) = 0;
    /// Says that `reduced_image` is about to be asked for these, so that the host can decode them on all its threads.
    virtual void expect_images(std::span<const std::string_view> /*names*/, std::uint32_t /*longest_side*/) {}
};

/// Under --watch, a place of WriteContext::shared_work whose name starts with this may still hold what the input's last
/// conversion left there. The writer itself must tell whether that still applies.
inline constexpr std::string_view kept_work_prefix = "levelc.kept.";

class LEVELC_SHARED_TYPE WriteContext : public Context {
public:
    /// "-" for standard output, which can have no side files.
    virtual std::string_view output_path() = 0;
    /// Appends to the output.
    virtual void write(std::string bytes) = 0;
    /// The same without a copy, for large bytes that exist already, such as an image's.
    virtual void write_shared(std::shared_ptr<const std::string> bytes) = 0;
    /// A further file, named relative to the output's folder. The host refuses a name that leaves it.
    virtual void write_side_file(std::string_view name, std::string bytes) = 0;

    /// For a writer that shows them: the conversion's messages so far, and the path of a position's file.
    virtual std::vector<Diagnostic> messages() = 0;
    virtual std::string_view path_of(FileId file) = 0;

    /// A place for costly work that several writers would repeat, which lasts while they are given the same Scene. It
    /// is null until one of them fills it. All that use a name must agree on the type.
    virtual std::shared_ptr<const void>& shared_work(std::string_view name) = 0;
};

}  // namespace levelc
