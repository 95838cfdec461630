#include "framework/core/host_context.hpp"

#include "framework/core/format_choice.hpp"
#include "framework/core/guard.hpp"
#include "framework/core/output_paths.hpp"
#include "framework/core/outsiders.hpp"
#include "framework/core/profile/option_values.hpp"
#include "framework/core/scene_check.hpp"
#include "framework/core/yaml/yaml.hpp"

namespace levelc::core {
namespace {

void require_valid(const Scene& scene, const std::string& who, unsigned jobs) {
    if (const std::string fault = find_scene_fault(scene, jobs); !fault.empty())
        throw Error({}, "plugin-bad-scene", concat(who, " made an invalid scene: ", fault));
}

bool stays_inside(std::string_view name) {
    const auto parts = split(name, "/\\");
    return !parts.empty() && name.data() == parts.front().data() && name.find('\0') == std::string_view::npos &&
           !parts.front().ends_with(':') && std::ranges::find(parts, "..") == parts.end();
}

ImageServices image_services(PluginSet& plugins, Files& files, KeptWork* kept) {
    const auto all_sources = [&plugins] {
        std::vector<const ImageSource*> sources;
        std::ranges::transform(plugins.image_sources(), std::back_inserter(sources), &Registered<ImageSource>::entry);
        return sources;
    };
    return {.source_of = [&plugins](std::string_view extension) { return plugins.image_source_of(extension); },
            .all_sources = all_sources,
            .peek = [&files](const std::string& path, std::size_t size) { return files.peek(path, size); },
            .on_behalf_of =
                [&files](const File& file, const std::function<void()>& work) {
                    files.on_behalf_of(file, Naming::or_its_folder, work);
                },
            .read_once = [&files](std::string_view path) { return files.read_once(path); },
            .refuses = [&files](std::string_view path) { return files.refuses(path); },
            .open_in_parts = [&files](std::string_view path) { return files.open_in_parts(path); },
            .hold = [&files](std::string name,
                             std::string bytes) { return files.add_text(std::move(name), std::move(bytes)); },
            .list_ending = [&files](const std::string& folder,
                                    const std::string& ending) { return files.list_ending(folder, ending); },
            .real_path = [&files](const std::string& path) { return files.system().real_path(path); },
            .kept = kept};
}

}  // namespace

HostContext::HostContext(Input input, const Request& request, const FileSystem& system, PluginSet& plugins,
                         KeptWork* kept)
    : given_(std::move(input)),
      request_(request),
      plugins_(plugins),
      kept_(kept),
      files_(system, request.confine),
      images_(*this, image_services(plugins, files_, kept)) {
    if (const FileSystem* installed = plugins.installed_files(); installed != nullptr && installed != &system)
        installed_files_.emplace(*installed);
}

void HostContext::load_profile() {
    // A fault in a script that the request names comes first, or its options would be taken for mistakes.
    plugins_.script(request_.reader);
    for (const OutputRequest& output : request_.outputs)
        plugins_.script(output.writer);
    input_place_ = given_.bytes ? given_.path : place_of_input(given_.path, files_.system());
    profile_ = core::load_profile(request_.profile, input_place_, plugins_, files_, log_);
}

File HostContext::open_input() {
    if (const auto archived = given_.bytes ? std::nullopt : archived_input(given_.path, files_.system())) {
        if (!request_.confine)
            files_.trust().allow(archived->archive);
        const File member = images_.read_input(*archived);
        return input_ = {member.id, input_place_, member.bytes};
    }
    if (!given_.bytes && given_.path != "-" && !request_.confine)
        files_.trust().allow(given_.path);  // the user named it, wherever a link leads
    return input_ = given_.bytes ? files_.add_text(given_.path, std::move(*given_.bytes)) : files_.open(given_.path);
}

void HostContext::stop_if_cancelled() const {
    if (request_.stop.stop_requested())
        throw Error({}, "cancelled", "the conversion was cancelled");
}

void HostContext::report_outsiders() {
    if (!std::exchange(outsiders_reported_, true))
        core::report_outsiders(files_, request_.confine, log_);
}

void HostContext::call(const std::string& who, const std::function<void()>& work) {
    stop_if_cancelled();
    call_plugin(given_.path, who, work);
}

std::vector<Scene> HostContext::run_reader(const Registered<Reader>& reader, const File& file) {
    const std::string who = title_of("reader", reader);
    std::vector<Scene> scenes;
    call(who, [&] {
        if (reader->read_pack != nullptr)
            scenes = reader->read_pack(file, *this);
        else
            scenes.push_back(reader->read(file, *this));
    });
    if (scenes.empty())
        throw Error({file.id}, "empty-file", "the file holds no level");
    for (const Scene& scene : scenes)
        require_valid(scene, who, jobs());
    return scenes;
}

void HostContext::run_pass(const Registered<Pass>& pass, Scene& scene) {
    const std::string who = title_of("pass", pass);
    call(who, [&] { pass->run(scene, *this); });
    require_valid(scene, who, jobs());
    use_images_of(scene);
}

Needs HostContext::needs_of(const Registered<Writer>& writer, const Scene& scene, const std::string& path) {
    written_.assign(1, {path});
    Needs needs = writer->needs;
    if (writer->adjust_needs != nullptr)
        call(title_of("writer", writer), [&] { writer->adjust_needs(needs, scene, *this); });
    return needs;
}

std::vector<OutputFile> HostContext::run_writer(const Registered<Writer>& writer, std::span<const Scene> scenes,
                                                const std::string& path) {
    written_.assign(1, {path});
    call(title_of("writer", writer), [&] {
        if (writer->write_pack != nullptr)
            writer->write_pack(scenes, *this);
        else
            writer->write(scenes.front(), *this);
    });
    return std::exchange(written_, std::vector<OutputFile>(1));
}

std::string HostContext::describe(const Registered<Reader>& reader, const Scene& scene) {
    std::string text;
    if (reader->describe != nullptr)
        call(title_of("reader", reader), [&] { text = reader->describe(scene, *this); });
    return text;
}

const Value& HostContext::option(std::string_view key) {
    if (const auto set = profile_.values.find(key); set != profile_.values.end())
        return set->second;
    const Option* const declared = plugins_.option(key);
    if (declared == nullptr)
        throw std::logic_error(concat("it asked for the option ", excerpt(key), ", which no plugin declares"));
    return profile_.values.emplace(key, default_value(*declared)).first->second;
}

std::optional<File> HostContext::read_file(std::string_view path) {
    stop_if_cancelled();
    const std::string& data = plugins_.data_folder();
    if (data.empty() || !path.starts_with(data))
        return files_.find(path);
    if (!installed_files_) {
        files_.vouch_for(data);
        return files_.find(path);
    }
    const std::optional<File> file = installed_files_->find(path);
    return file ? std::optional(files_.add_text(std::string(file->path), std::string(file->bytes))) : std::nullopt;
}

Scene HostContext::read_scene(const File& file) {
    if (include_depth_ == max_include_depth)
        throw Error({file.id}, "include-limit",
                    concat("files that include one another pass the limit of ", max_include_depth, " levels"));
    const Registered<Reader> reader = choose_reader(file, plugins_, request_.preferred);
    ++include_depth_;
    try {
        std::vector<Scene> scenes;
        files_.on_behalf_of(file, Naming::itself, [&] { scenes = run_reader(reader, file); });
        --include_depth_;
        return std::move(scenes.front());
    } catch (...) {
        --include_depth_;
        throw;
    }
}

Value HostContext::read_yaml(const File& file) { return parse_yaml(file); }

void HostContext::progress(std::string_view step, double fraction) {
    stop_if_cancelled();
    if (request_.progress)
        request_.progress(given_.path, step, fraction);
}

void HostContext::summarize(std::string clause) {
    if (std::ranges::find(clauses_, clause) == clauses_.end())
        clauses_.push_back(std::move(clause));
}

void HostContext::measure(std::string_view key, std::string json) {
    Value* node = &measures_;
    for (const std::string_view name : split(key, ".")) {
        node->kind = Value::Kind::map;
        const auto found = std::ranges::find(node->items, name, &Value::key);
        node = found != node->items.end() ? &*found : &node->items.emplace_back(Value{.key = std::string(name)});
    }
    node->kind = Value::Kind::scalar;
    node->text = std::move(json);
}

std::string HostContext::write_evidence(std::string_view extension, std::string bytes) {
    const std::string beside_input =
        with_extension(input_.path, concat(extension.starts_with('.') ? "" : ".", extension));
    std::string path = evidence_path(beside_input, first_output_, files_.system());
    std::erase_if(evidence_, [&](const OutputFile& earlier) { return earlier.path == path; });
    evidence_.push_back({.path = path, .bytes = std::move(bytes), .replaces_link = true});
    return path;
}

void HostContext::write(std::string bytes) {
    OutputFile& output = written_.front();
    if (!output.pieces.empty())
        output.pieces.push_back(std::make_shared<const std::string>(std::move(bytes)));
    else if (output.bytes.empty())
        output.bytes = std::move(bytes);
    else
        output.bytes += bytes;
}

void HostContext::write_shared(std::shared_ptr<const std::string> bytes) {
    if (request_.in_pieces)
        written_.front().pieces.push_back(std::move(bytes));
    else
        written_.front().bytes += *bytes;
}

void HostContext::write_side_file(std::string_view name, std::string bytes) {
    if (!stays_inside(name))
        throw Error({}, "unsafe-side-file",
                    concat("the side file ", excerpt(name), " would leave the output's folder"));
    if (output_path() == "-")
        throw Error({}, "side-file-of-stream",
                    concat("standard output cannot carry the side file ", excerpt(name), "; write to a file"));
    if (files_.system().stamp(written_.front().path).kind == FileKind::stream)
        return;  // /dev/null takes the side files with it
    const std::string_view folder = folder_of(output_path());
    std::string path = concat(folder, name);
    refuse_escape(path, folder, files_.system());
    written_.push_back({std::move(path), std::move(bytes), !folder_of(name).empty(), true});
}

std::shared_ptr<const void>& HostContext::shared_work(std::string_view name) {
    if (kept_ == nullptr || !name.starts_with(kept_work_prefix))
        return shared_work_[std::string(name)];
    const auto [place, fresh] = work_to_keep_.try_emplace(concat(name, '\0', given_.path));
    if (fresh)
        place->second = kept_->find(place->first);
    return place->second;
}

/// Its size is not known, but each place holds only what one conversion made.
void HostContext::keep_shared_work() {
    for (auto& [key, work] : std::exchange(work_to_keep_, {}))
        kept_->keep(key, std::move(work), 0);
}

std::vector<Diagnostic> HostContext::messages() {
    std::vector<Diagnostic> all;
    for (Message& message : log_.messages(files_, {}))
        all.push_back(std::move(message.diagnostic));
    return all;
}

}  // namespace levelc::core
