#include "framework/core/images/kept_images.hpp"

#include <utility>

namespace levelc::core {
namespace {

/// Passes all on, and notes whether anything was asked or said.
class ObservedContext final : public Context {
public:
    explicit ObservedContext(Context& inner) : inner_(inner) {}

    bool was_used() const { return used_; }

    void report(Diagnostic diagnostic) override { use().report(std::move(diagnostic)); }
    const Value& option(std::string_view key) override { return use().option(key); }
    File input() override { return use().input(); }
    std::optional<File> read_file(std::string_view path) override { return use().read_file(path); }
    std::vector<std::string> list_folder(std::string_view path) override { return use().list_folder(path); }
    Scene read_scene(const File& file) override { return use().read_scene(file); }
    Value read_yaml(const File& file) override { return use().read_yaml(file); }
    std::string data_folder() override { return use().data_folder(); }
    std::optional<ImageSize> image_size(std::string_view name) override { return use().image_size(name); }
    std::shared_ptr<const Image> reduced_image(std::string_view name, std::uint32_t longest_side) override {
        return use().reduced_image(name, longest_side);
    }
    std::shared_ptr<const Image> encoded_image(std::string_view name) override { return use().encoded_image(name); }
    void summarize(std::string clause) override { use().summarize(std::move(clause)); }
    void measure(std::string_view key, std::string json) override { use().measure(key, std::move(json)); }
    std::string write_evidence(std::string_view extension, std::string bytes) override {
        return use().write_evidence(extension, std::move(bytes));
    }
    Image decode_image(const File& file) override { return use().decode_image(file); }
    std::shared_ptr<const Image> copy_image(const File& file) override { return use().copy_image(file); }
    std::vector<TextureFacts> texture_facts(std::span<const std::string_view> names) override {
        return use().texture_facts(names);
    }
    std::optional<File> game_file(std::string_view path) override { return use().game_file(path); }

    // No result may depend on these.
    unsigned jobs() override { return inner_.jobs(); }
    void progress(std::string_view step, double fraction) override { inner_.progress(step, fraction); }
    void stop_if_cancelled() const override { inner_.stop_if_cancelled(); }

private:
    Context& use() {
        used_ = true;
        return inner_;
    }

    Context& inner_;
    bool used_ = false;
};

/// The key of an image in an archive of images would be the whole archive, which takes longer to compare than such an
/// image takes to decode.
bool is_worth_keeping(const KeptWork* kept, const ImageSource& source) {
    return kept != nullptr && source.list == nullptr;
}

/// A source is known by its address, since modules are never unloaded.
std::string kept_key(std::string_view what, const ImageSource& source, const File& file) {
    return concat(what, '\0', reinterpret_cast<std::uintptr_t>(&source), '\0', file.path, '\0', file.bytes);
}

}  // namespace

std::optional<TextureFacts> kept_facts(KeptWork* kept, const ImageSource& source, const File& file,
                                       std::string_view member) {
    using Answer = std::optional<TextureFacts>;
    if (!is_worth_keeping(kept, source))
        return source.facts(file, member);
    std::string key = kept_key("facts", source, file);
    if (const std::shared_ptr<const void> found = kept->find(key))
        return *std::static_pointer_cast<const Answer>(found);
    Answer answer = source.facts(file, member);
    kept->keep(std::move(key), std::make_shared<const Answer>(answer), sizeof(Answer));
    return answer;
}

Image kept_image(KeptWork* kept, const ImageSource& source, const File& file, std::string_view recipe, Context& context,
                 const std::function<Image(Context&)>& make) {
    if (!is_worth_keeping(kept, source))
        return make(context);
    // The caller gets a copy, since passes take materials that hold one and the same Image to share it.
    std::string key = kept_key(concat("pixels ", recipe), source, file);
    if (const std::shared_ptr<const void> found = kept->find(key))
        return *std::static_pointer_cast<const Image>(found);
    ObservedContext observed(context);
    Image image = make(observed);
    if (!observed.was_used())
        kept->keep(std::move(key), std::make_shared<const Image>(image),
                   image.rgba.size() + image.png.size() + image.jpeg.size());
    return image;
}

}  // namespace levelc::core
