// The images of a model's materials.
#pragma once

#include <levelc/context.hpp>

#include <map>
#include <memory>

namespace levelc::model_reader {

using SharedImage = std::shared_ptr<const Image>;

/// How an image's alpha is best shown: cut out if nearly every pixel is either opaque or clear.
Look look_of_alpha(const Image& image);

/// Finds each of one model's images once. A PNG or JPEG stays as its file has it, since a few decoded skins can fill
/// the memory. What cannot be had is a warning, and gives null.
class Skins {
public:
    explicit Skins(Context& context) : context_(context) {}

    /// The image that the file `named_in` calls `name`.
    SharedImage named(std::string_view name, const File& named_in, SourcePos origin);
    /// The same, with no warning if there is no such file.
    SharedImage try_named(std::string_view name, const File& named_in);
    /// An image that lies within the model's file.
    SharedImage embedded(std::string_view bytes, std::string_view label, const File& model);
    /// A PNG or JPEG whose pixels are not looked at. Null, with no warning, for anything else.
    SharedImage undecoded(const File& file);
    SharedImage undecoded(std::string_view name, const File& named_in);

    /// It lasts until the next call.
    const Image& pixels_of(const SharedImage& image);
    /// As `look_of_alpha`, without decoding what has no alpha.
    Look look_of(const SharedImage& image) {
        return image->jpeg.empty() ? look_of_alpha(pixels_of(image)) : Look::opaque;
    }
    /// A copy to change, and then to `hold`.
    Image copy_of(const SharedImage& image);
    /// Throws Error once the decoded images are too large in all.
    SharedImage hold(Image image, SourcePos origin);
    /// For a surface that is not seen through, whose image may keep gloss or nothing at all in its alpha.
    SharedImage without_alpha(const SharedImage& image, SourcePos origin);

private:
    SharedImage load(const File& file, std::string_view label, SourcePos origin);

    Context& context_;
    std::map<FileId, SharedImage> decoded_;
    std::map<SharedImage, SharedImage> opaque_;
    SharedImage latest_, latest_pixels_;
    std::size_t pixel_bytes_ = 0, undecoded_bytes_ = 0;
};

/// Looks for a file that another names: beside it, then below the folders above it, then among the game's files.
std::optional<File> find_beside(std::string_view name, const File& named_in, Context& context);

/// The bytes of an image that lies within a model's file, as a file of their own.
File embedded_file(std::string_view bytes, const File& model);

/// Every output can carry a colour that is an image; a .lun has no other way.
SharedImage plain_image(Color color);

/// What can be seen through hides and seals nothing.
Surface surface_that_looks(Look look);

}  // namespace levelc::model_reader
