#include "framework/cli/levelc/init.hpp"

#include "framework/cli/installation.hpp"
#include "framework/native/system.hpp"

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

}  // namespace

void start_project(const std::string& folder, Terminal& terminal) {
    const std::string source = installation_prefix() + "share/levelc/init";
    std::vector<OutputFile> files;
    collect_template(source, folder, files);
    if (files.empty())
        throw Error({}, "no-template",
                    concat("the project template \"", source, "\" is missing; install levelc again"));

    std::vector<Message> kept;
    std::erase_if(files, [&](const OutputFile& file) {
        if (const FileStamp stamp = os::stamp_of(file.path); stamp.kind == FileKind::missing && !stamp.is_link)
            return false;
        kept.push_back({file.path, {Severity::note, {}, "file-kept", "this exists already, and was left as it is"}});
        return true;
    });
    commit_files(files, {}, os::interrupt_hooks());
    terminal.show(kept);
    terminal.say(concat("wrote ", counted(files.size(), "file", "files"), " to ", folder, "; try \"make run\" there"));
}

}  // namespace levelc::cli
