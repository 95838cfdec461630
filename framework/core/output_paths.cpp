#include "framework/core/output_paths.hpp"

#include "framework/core/archived_input.hpp"
#include "framework/core/format_choice.hpp"
#include "framework/game/wording.hpp"

#include <levelc/file_names.hpp>

#include <system_error>

namespace levelc::core {

PlannedOutput plan_output(const std::string& input, const OutputRequest& output, const Request& request,
                          const FileSystem& system, PluginSet& plugins) {
    const bool is_folder = output.path.ends_with('/') || system.stamp(output.path).kind == FileKind::folder;
    const bool named = !output.path.empty() && (!is_folder || output.path == "-");
    const Registered<Writer> writer = output.writer.empty()
                                          ? choose_writer(named ? output.path : "", plugins, request.preferred)
                                          : named_writer(output.writer, plugins, request.preferred, output.path);
    if (named)
        return {output.path, writer, true};
    if (input == "-")
        throw UsageError({}, "no-output", "standard input has no name; give the output's with -o");
    const std::string beside_input = with_extension(place_of_input(input, system), default_extension(*writer.entry));
    return {is_folder ? joined(output.path, file_name_of(beside_input)) : beside_input, writer};
}

std::string path_in_pack(const PlannedOutput& planned, std::string_view name, std::size_t pack_size,
                         bool keeps_folders) {
    if (pack_size == 1 && (planned.named_by_user || !keeps_folders))
        return planned.path;
    if (planned.named_by_user)
        throw Error({}, "several-levels",
                    concat("the file holds ", pack_size, " levels, and ", excerpt(planned.path),
                           " can take only one; give the format and a folder, as in --to ", planned.writer->name,
                           " -o levels/"));
    const std::string extension = extension_of(planned.path);
    if (!keeps_folders)
        return with_extension(planned.path, portable_file_name(concat('-', name, extension)));
    std::string path(folder_of(planned.path));
    for (const std::string_view folder : split(folder_of(name), "/"))
        append(path, portable_file_name(folder), '/');
    return path + portable_file_name(concat(file_name_of(name), extension));
}

void refuse_escape(const std::string& path, std::string_view folder, const FileSystem& system) {
    if (folder_of(path) == folder && !system.stamp(path).is_link)
        return;
    const std::string real = system.real_path(path);
    if (!is_within(real, system.real_path(std::string(folder))))
        throw Error({}, "output-link",
                    concat("a link would lead \"", path, "\" out of the output's folder, to \"", real,
                           "\"; remove the link, or name the file with -o"));
}

bool may_replace_handiwork(const std::string& path, const Writer& writer, const FileSystem& system,
                           PluginSet& plugins) {
    if (writer.editable || system.stamp(path).kind != FileKind::file)
        return writer.editable;
    // The writer was named, and the path may have been meant as an input.
    const std::string extension = extension_of(path);
    if (!has_word(writer.extensions, extension) && !plugins.readers_of(extension).empty())
        return true;
    try {
        constexpr std::size_t signature_reach = 4096;
        return !writer.signature.empty() &&
               system.read(path, 0, signature_reach).find(writer.signature) == std::string::npos;
    } catch (const std::system_error&) {
        return true;
    }
}

std::string evidence_path(const std::string& beside_input, std::string_view output, const FileSystem& system) {
    const FileStamp stamp = system.stamp(beside_input);
    const bool is_new_or_plain = !stamp.is_link && (stamp.kind == FileKind::missing || stamp.kind == FileKind::file);
    if (is_new_or_plain && system.is_writable(std::string(folder_of(beside_input))))
        return beside_input;
    return concat(folder_of(output), file_name_of(beside_input));
}

}  // namespace levelc::core
