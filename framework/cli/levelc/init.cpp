#include "framework/cli/levelc/init.hpp"

#include "framework/host/commit.hpp"
#include "framework/host/installation.hpp"

namespace levelc::cli {
namespace {

void collect_template(const std::string& from, const std::string& to, std::vector<host::OutputFile>& files) {
    for (const std::string& name : os::list_folder(from)) {
        const std::string source = host::joined(from, name), target = host::joined(to, name);
        if (os::stamp_of(source).kind == os::FileKind::folder)
            collect_template(source, target, files);
        else
            files.push_back({target, os::read_file(source, host::max_file_size).value(), true});
    }
}

}  // namespace

void start_project(const std::string& folder, Terminal& terminal) {
    const std::string source = host::installed_data_folder() + "init";
    std::vector<host::OutputFile> files;
    collect_template(source, folder, files);
    if (files.empty())
        throw Error({}, "no-template",
                    concat("the project template \"", source, "\" is missing; install levelc again"));

    std::vector<host::Message> kept;
    std::erase_if(files, [&](const host::OutputFile& file) {
        if (!os::is_taken(file.path))
            return false;
        kept.push_back({file.path, {Severity::note, {}, "file-kept", "this exists already, and was left as it is"}});
        return true;
    });
    host::commit(files);
    terminal.show(kept);
    terminal.say(concat("wrote ", counted(files.size(), "file", "files"), " to ", folder, "; try \"make run\" there"));
}

}  // namespace levelc::cli
