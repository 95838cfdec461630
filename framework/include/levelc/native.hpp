// What ties the library to the running system: link levelc::native. See docs/library.md.
#pragma once

#include <levelc/registry.hpp>
#include <levelc/result.hpp>

namespace levelc {

/// The disk. The path "-" reads standard input.
const FileSystem& disk_file_system();

/// Loads modules with Boost.DLL, and never unloads them.
ModuleLoader native_module_loader();

/// How a program that handles Ctrl-C keeps it from leaving temporary files behind.
struct InterruptHooks {
    void (*defer)() = [] {};                      // called before the first temporary file is made
    bool (*is_pending)() = [] { return false; };  // true gives the writing up
    void (*resume)() = [] {};                     // called once none is left
};

/// Writes temporary files and renames them once all are complete. Throws Error, and changes nothing, if one cannot
/// be written, is named twice, or would replace one of `inputs`. Returns a note for each edited file that it copied.
std::vector<Message> commit_files(std::span<const OutputFile> files, std::span<const Dependency> inputs = {},
                                  const InterruptHooks& interrupts = {});

/// Writes a result's evidence and, after a success, all of its outputs or none; it takes their bytes. A failure goes
/// into the result. Nothing that the conversion read is overwritten, nor any of `protected_files`.
void commit_result(Result& result, std::span<const Dependency> protected_files = {},
                   const InterruptHooks& interrupts = {});

}  // namespace levelc
