// A host in memory, for testing readers, writers and passes.
#pragma once

#include <levelc/plugin.hpp>

#include <functional>
#include <map>

namespace levelc::test {

class FakeContext : public WriteContext {
public:
    explicit FakeContext(std::span<const Option> declared = {}) { declare(declared); }

    void declare(std::span<const Option> declared);
    void set(std::string_view key, std::string scalar);
    void set(std::string_view key, Value value);
    /// The first file added is the input.
    File add_file(const std::string& path, std::string bytes);
    /// The codes of the messages so far.
    std::vector<std::string> codes() const;

    void report(Diagnostic diagnostic) override { diagnostics.push_back(std::move(diagnostic)); }
    const Value& option(std::string_view key) override { return options_.at(std::string(key)); }
    File input() override { return input_; }
    std::optional<File> read_file(std::string_view path) override;
    std::vector<std::string> list_folder(std::string_view path) override;
    Scene read_scene(const File& file) override { return scene_reader(file, *this); }
    Value read_yaml(const File& file) override { return yaml_reader(file); }
    std::string data_folder() override { return "data/"; }
    std::optional<ImageSize> image_size(std::string_view name) override;
    std::shared_ptr<const Image> reduced_image(std::string_view name, std::uint32_t longest_side) override;
    std::shared_ptr<const Image> encoded_image(std::string_view /*name*/) override { return nullptr; }
    Image decode_image(const File& file) override { return image_reader(file); }
    std::shared_ptr<const Image> copy_image(const File& /*file*/) override { return nullptr; }
    std::vector<TextureFacts> texture_facts(std::span<const std::string_view> names) override {
        return std::vector<TextureFacts>(names.size());
    }
    std::optional<File> game_file(std::string_view /*path*/) override { return std::nullopt; }
    unsigned jobs() override { return job_count; }
    void progress(std::string_view /*step*/, double /*fraction*/) override {}
    void stop_if_cancelled() const override {}
    void summarize(std::string clause) override { summary.push_back(std::move(clause)); }
    void measure(std::string_view key, std::string json) override { measures[std::string(key)] = std::move(json); }
    std::string write_evidence(std::string_view extension, std::string bytes) override;
    std::string_view output_path() override { return output_name; }
    void write(std::string bytes) override { output += bytes; }
    void write_shared(std::shared_ptr<const std::string> bytes) override { output += *bytes; }
    void write_side_file(std::string_view name, std::string bytes) override;
    std::vector<Diagnostic> messages() override { return {}; }
    std::string_view path_of(FileId /*file*/) override { return {}; }
    std::shared_ptr<const void>& shared_work(std::string_view /*name*/) override { return work_ = nullptr; }

    std::function<Scene(const File&, Context&)> scene_reader;
    std::function<Value(const File&)> yaml_reader;
    std::function<Image(const File&)> image_reader = [](const File& file) -> Image {
        throw Error({file.id}, "bad-image", "this host decodes no images");
    };
    std::map<std::string, Image, std::less<>> images;
    std::string output_name = "out";
    unsigned job_count = 1;

    std::vector<Diagnostic> diagnostics;
    std::vector<std::string> summary;
    std::map<std::string, std::string> measures, side_files;
    std::string output;

private:
    std::map<std::string, Value> options_;
    std::map<std::string, std::pair<FileId, std::string>, std::less<>> files_;
    File input_;
    std::shared_ptr<const void> work_;
};

/// The Error that `action` throws; one with the code "no-error" if it throws none.
Error error_of(const std::function<void()>& action);

}  // namespace levelc::test
