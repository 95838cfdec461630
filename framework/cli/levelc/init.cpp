#include "framework/cli/levelc/init.hpp"

#include "framework/cli/installation.hpp"
#include "framework/native/system.hpp"

#include <levelc/json.hpp>

namespace levelc::cli {
namespace {

void collect_template(const std::string& from, const std::string& to, std::vector<OutputFile>& files) {
    for (const std::string& name : disk_file_system().list(from)) {
        const std::string source = core::joined(from, name), target = core::joined(to, name);
        if (os::stamp_of(source).kind == FileKind::folder)
            collect_template(source, target, files);
        else
            files.push_back({target, os::read_file(source, core::max_file_size), true});
    }
}

bool is_taken(const std::string& path) {
    const FileStamp stamp = os::stamp_of(path);
    return stamp.kind != FileKind::missing || stamp.is_link;
}

/// Returns how many were written.
std::size_t write_new_files(std::vector<OutputFile> files, Terminal& terminal) {
    std::vector<Message> kept;
    std::erase_if(files, [&](const OutputFile& file) {
        if (!is_taken(file.path))
            return false;
        kept.push_back({file.path, {Severity::note, {}, "file-kept", "this exists already, and was left as it is"}});
        return true;
    });
    commit_files(files, {}, os::interrupt_hooks());
    terminal.show(kept);
    return files.size();
}

void fill_in(std::string& text, std::string_view blank, std::string_view value) {
    for (std::size_t at = text.find(blank); at != std::string::npos; at = text.find(blank, at + value.size()))
        text.replace(at, blank.size(), value);
}

/// A name that suits a format, an extension and a section of a profile alike.
std::string format_name_for(std::string_view path) {
    std::string name = lower(stem_of(path));
    std::ranges::replace_if(name, [](char c) { return !is_digit(c) && (c < 'a' || c > 'z'); }, '_');
    return name;
}

}  // namespace

void start_project(const std::string& folder, Terminal& terminal) {
    const std::string source = installation_prefix() + "share/levelc/init";
    std::vector<OutputFile> files;
    collect_template(source, folder, files);
    if (files.empty())
        throw Error({}, "no-template",
                    concat("the project template \"", source, "\" is missing; install levelc again"));

    const std::size_t written = write_new_files(std::move(files), terminal);
    terminal.say(concat("wrote ", counted(written, "file", "files"), " to ", folder, "; try \"make run\" there"));
}

void start_script(const std::string& path, Terminal& terminal) {
    const std::string languages = installation_prefix() + "share/levelc/scripts/", extension = core::extension_of(path);
    const std::string home = extension.empty() ? "" : concat(languages, extension.substr(1), '/');
    if (home.empty() || stem_of(path).empty() || os::stamp_of(home).kind != FileKind::folder) {
        const std::vector<std::string> known = disk_file_system().list(languages);
        if (known.empty())
            throw Error({}, "no-template",
                        concat("the templates in \"", languages, "\" are missing; install levelc again"));
        throw core::UsageError({}, "usage", concat("--new-script needs a name such as mine.", known.front()));
    }
    if (is_taken(path))
        throw Error({}, "file-kept", concat('"', path, "\" exists already; choose another name"));

    const std::string name = format_name_for(path);
    std::vector<OutputFile> files;
    collect_template(home + "new", std::string(folder_of(path)), files);
    for (OutputFile& file : files) {
        if (core::extension_of(file.path) == extension)
            file.path = path;
        fill_in(file.bytes, "@NAME@", name);
        fill_in(file.bytes, "@FILE@", core::printable(file_name_of(path)));
        fill_in(file.bytes, "\"@DEFINITIONS@\"", JsonWriter().value(home + "definitions").text());
    }
    write_new_files(std::move(files), terminal);
    terminal.say(concat("wrote ", path, "; try \"levelc LEVEL --to ", path, '"'));
}

}  // namespace levelc::cli
