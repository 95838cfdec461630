// What only a program may do, and a library may not: signals, the heap, the terminal. Each operating system has one
// source file.
#pragma once

#include <levelc/native.hpp>

#include <cstdio>

namespace levelc::os {

/// Call once, first thing: sets up signal handling, and the allocator and threads for a short run.
void prepare_process();
/// Does the same for the allocator of a second thread. It pays only before work on megabytes.
void prepare_worker_heap();

/// They make Ctrl-C and its like wait while temporary files exist.
InterruptHooks interrupt_hooks();

/// The command line in UTF-8, without the program's name.
std::vector<std::string> arguments_of(int argc, char** argv);
/// The files that an input names, where the shell has not expanded its wildcards already.
std::vector<std::string> expand_wildcards(const std::string& input);
/// A path as the user typed it, with forward slashes.
std::string typed_path(std::string_view path);

std::string program_path();
/// Empty if the variable is not set.
std::string environment(const char* name);
std::string_view path_list_separator();

/// The width of standard error in columns, or 0 if it is no terminal.
unsigned terminal_width();
void print_error(std::string_view utf8);

unsigned processor_count();
/// `wanted`, or fewer where the stacks of so many threads would take the memory that their work needs.
unsigned affordable_jobs(unsigned wanted);

}  // namespace levelc::os
