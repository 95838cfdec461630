// The host as a plugin sees it.
#pragma once

#include "framework/core/images/image_library.hpp"
#include "framework/core/profile/profile.hpp"

namespace levelc::core {

inline constexpr std::size_t max_include_depth = 32;

/// Serves one input.
class HostContext final : public WriteContext {
public:
    /// `kept` may be null.
    HostContext(Input input, const Request& request, const FileSystem& system, PluginSet& plugins, KeptWork* kept);

    void load_profile();
    File open_input();

    /// Each of these throws Error if the plugin throws or leaves an invalid Scene.
    std::vector<Scene> run_reader(const Registered<Reader>& reader, const File& file);
    void run_pass(const Registered<Pass>& pass, Scene& scene);
    Needs needs_of(const Registered<Writer>& writer, const Scene& scene, const std::string& path);
    /// The output, and then its side files.
    std::vector<OutputFile> run_writer(const Registered<Writer>& writer, std::span<const Scene> scenes,
                                       const std::string& path);
    std::string describe(const Registered<Reader>& reader, const Scene& scene);

    /// Evidence that cannot go beside the input goes beside this.
    void set_first_output(std::string path) { first_output_ = std::move(path); }

    /// Says what was read or refused from outside the project, the first time that it is called.
    void report_outsiders();

    /// Makes image lookups follow this Scene's hints.
    void use_images_of(const Scene& scene) { images_.set_hints(scene.image_sources); }
    /// For when the writers get another Scene.
    void forget_shared_work() { shared_work_.clear(); }
    /// Hands on what the writers have left for the input's next conversion.
    void keep_shared_work();
    std::vector<std::string> take_clauses() { return std::exchange(clauses_, {}); }
    const Profile& profile() const { return profile_; }
    const MessageLog& log() const { return log_; }
    Files& files() { return files_; }
    std::vector<OutputFile> take_evidence() { return std::move(evidence_); }
    const Value& measures() const { return measures_; }

    void report(Diagnostic diagnostic) override { log_.report(std::move(diagnostic)); }
    const Value& option(std::string_view key) override;
    File input() override { return input_; }
    std::optional<File> read_file(std::string_view path) override;
    std::vector<std::string> list_folder(std::string_view path) override { return files_.list(path); }
    Scene read_scene(const File& file) override;
    Value read_yaml(const File& file) override;
    std::string data_folder() override { return plugins_.data_folder(); }
    std::optional<ImageSize> image_size(std::string_view name) override { return images_.size(name); }
    std::shared_ptr<const Image> reduced_image(std::string_view name, std::uint32_t longest_side) override {
        return images_.image(name, longest_side);
    }
    std::shared_ptr<const Image> encoded_image(std::string_view name) override { return images_.encoded(name); }
    std::shared_ptr<const Image> copy_image(const File& file) override { return images_.copy(file); }
    Image decode_image(const File& file) override { return images_.decode(file); }
    std::vector<TextureFacts> texture_facts(std::span<const std::string_view> names) override {
        return images_.facts(names);
    }
    void expect_images(std::span<const std::string_view> names, std::uint32_t longest_side) override {
        images_.decode_ahead(names, longest_side);
    }
    std::optional<File> game_file(std::string_view path) override { return images_.game_file(path); }
    unsigned jobs() override { return request_.jobs; }
    void progress(std::string_view step, double fraction) override;
    void stop_if_cancelled() const override;
    void summarize(std::string clause) override;
    void measure(std::string_view key, std::string json) override;
    std::string write_evidence(std::string_view extension, std::string bytes) override;
    std::string_view output_path() override { return written_.front().path; }
    void write(std::string bytes) override;
    void write_shared(std::shared_ptr<const std::string> bytes) override;
    void write_side_file(std::string_view name, std::string bytes) override;
    std::vector<Diagnostic> messages() override;
    std::string_view path_of(FileId file) override { return files_.path_of(file); }
    std::shared_ptr<const void>& shared_work(std::string_view name) override;

private:
    /// `who` is a phrase such as "the reader x of lib/x.so".
    void call(const std::string& who, const std::function<void()>& work);

    Input given_;
    std::string input_place_, first_output_;
    const Request& request_;
    PluginSet& plugins_;
    KeptWork* kept_;
    Files files_;
    std::optional<Files> installed_files_;  // where the installation is on another file system than the level
    MessageLog log_;
    Profile profile_;
    ImageLibrary images_;
    File input_;
    std::size_t include_depth_ = 0;
    bool outsiders_reported_ = false;
    std::vector<std::string> clauses_;
    Value measures_;
    std::map<std::string, std::shared_ptr<const void>> shared_work_, work_to_keep_;
    std::vector<OutputFile> written_{1}, evidence_;
};

}  // namespace levelc::core
