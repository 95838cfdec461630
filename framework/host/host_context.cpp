#include "framework/host/host_context.hpp"

#include "framework/host/format_choice.hpp"
#include "framework/host/installation.hpp"
#include "framework/host/option_values.hpp"
#include "framework/host/scene_check.hpp"
#include "framework/host/yaml.hpp"

namespace levelc::host {
namespace {

template <class Entry>
std::string title_of(std::string_view kind, const Offer<Entry>& offer) {
    return concat("the ", kind, ' ', offer->name, " of ", offer.module);
}

void require_valid(const Scene& scene, const std::string& who) {
    if (const std::string fault = find_scene_fault(scene); !fault.empty())
        throw Error({}, "plugin-bad-scene", concat(who, " made an invalid scene: ", fault));
}

bool stays_inside(std::string_view name) {
    const auto parts = split(name, "/\\");
    return !parts.empty() && name.data() == parts.front().data() && name.find('\0') == std::string_view::npos &&
           !parts.front().ends_with(':') && std::ranges::find(parts, "..") == parts.end();
}

ImageServices image_services(Plugins& plugins, Files& files) {
    const auto all_sources = [&plugins] {
        std::vector<const ImageSource*> sources;
        std::ranges::transform(plugins.image_sources(), std::back_inserter(sources), &Offer<ImageSource>::entry);
        return sources;
    };
    return {.source_of = [&plugins](std::string_view extension) { return plugins.image_source_of(extension); },
            .all_sources = all_sources,
            .peek = [&files](const std::string& path, std::size_t size) { return files.peek(path, size); }};
}

}  // namespace

HostContext::HostContext(std::string input_path, const Request& request, Plugins& plugins)
    : input_path_(std::move(input_path)),
      request_(request),
      plugins_(plugins),
      images_(*this, image_services(plugins, files_)) {}

void HostContext::load_profile() {
    profile_ = host::load_profile(request_.profile, input_path_, plugins_, files_, log_);
}

File HostContext::open_input() { return input_ = files_.open(input_path_); }

void HostContext::call_plugin(const std::string& who, const std::function<void()>& call) {
    const os::CrashNote note(concat(input_path_, ": error: ", who, " crashed [plugin-crashed]\n"));
    try {
        call();
    } catch (const Error&) {
        throw;
    } catch (const std::bad_alloc&) {
        throw Error({}, "out-of-memory", concat(who, " ran out of memory"));
    } catch (const std::exception& error) {
        throw Error({}, "plugin-failed", concat(who, " failed: ", error.what()));
    } catch (...) {
        throw Error({}, "plugin-failed", concat(who, " failed with an exception of an unknown type"));
    }
}

std::vector<Scene> HostContext::run_reader(const Offer<Reader>& reader, const File& file) {
    const std::string who = title_of("reader", reader);
    std::vector<Scene> scenes;
    call_plugin(who, [&] {
        if (reader->read_pack != nullptr)
            scenes = reader->read_pack(file, *this);
        else
            scenes.push_back(reader->read(file, *this));
    });
    if (scenes.empty())
        throw Error({file.id}, "empty-file", "the file holds no level");
    for (const Scene& scene : scenes)
        require_valid(scene, who);
    return scenes;
}

void HostContext::run_pass(const Offer<Pass>& pass, Scene& scene) {
    const std::string who = title_of("pass", pass);
    call_plugin(who, [&] { pass->run(scene, *this); });
    require_valid(scene, who);
    use_images_of(scene);
}

Needs HostContext::needs_of(const Offer<Writer>& writer, const Scene& scene, const std::string& path) {
    written_.assign(1, {path});
    Needs needs = writer->needs;
    if (writer->adjust_needs != nullptr)
        call_plugin(title_of("writer", writer), [&] { writer->adjust_needs(needs, scene, *this); });
    return needs;
}

std::vector<OutputFile> HostContext::run_writer(const Offer<Writer>& writer, const Scene& scene,
                                                const std::string& path) {
    written_.assign(1, {path});
    call_plugin(title_of("writer", writer), [&] { writer->write(scene, *this); });
    return std::exchange(written_, std::vector<OutputFile>(1));
}

std::string HostContext::describe(const Offer<Reader>& reader, const Scene& scene) {
    std::string text;
    if (reader->describe != nullptr)
        call_plugin(title_of("reader", reader), [&] { text = reader->describe(scene, *this); });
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

Scene HostContext::read_scene(const File& file) {
    if (include_depth_ == max_include_depth)
        throw Error({file.id}, "include-limit",
                    concat("files that include one another pass the limit of ", max_include_depth, " levels"));
    const Offer<Reader> reader = choose_reader(file, plugins_, request_.preferred);
    ++include_depth_;
    try {
        std::vector<Scene> scenes = run_reader(reader, file);
        --include_depth_;
        return std::move(scenes.front());
    } catch (...) {
        --include_depth_;
        throw;
    }
}

Value HostContext::read_yaml(const File& file) { return parse_yaml(file); }

std::string HostContext::data_folder() { return installed_data_folder(); }

void HostContext::progress(std::string_view step, double fraction) {
    if (request_.progress)
        request_.progress(input_path_, step, fraction);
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

/// Where the input's folder is read-only, the evidence goes beside the first output.
std::string HostContext::write_evidence(std::string_view extension, std::string bytes) {
    std::string beside_input = with_extension(input_.path, concat(extension.starts_with('.') ? "" : ".", extension));
    OutputFile file{.bytes = std::move(bytes)};
    for (const std::string& path : {beside_input, concat(folder_of(output_path()), file_name_of(beside_input))}) {
        try {
            file.path = path;
            commit({&file, 1}, files_.dependencies());
            return path;
        } catch (const Error& error) {
            if (path != beside_input)
                note({}, error.code, error.what());
        }
    }
    return beside_input;
}

void HostContext::write(std::string bytes) {
    std::string& output = written_.front().bytes;
    if (output.empty())
        output = std::move(bytes);
    else
        output += bytes;
}

void HostContext::write_side_file(std::string_view name, std::string bytes) {
    if (!stays_inside(name))
        throw Error({}, "unsafe-side-file",
                    concat("the side file ", excerpt(name), " would leave the output's folder"));
    if (output_path() == "-")
        throw Error({}, "side-file-of-stream",
                    concat("standard output cannot carry the side file ", excerpt(name), "; write to a file"));
    if (!os::is_stream(written_.front().path))  // /dev/null takes the side files with it
        written_.push_back({concat(folder_of(output_path()), name), std::move(bytes), !folder_of(name).empty(), true});
}

}  // namespace levelc::host
