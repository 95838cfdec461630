// A plugin's table as a script declares it: the SDK's entries, with text that they own, and without their functions.
#pragma once

#include <levelc/plugin.hpp>

namespace levelc::scripts {

/// A function stays in the script. This says that there is one.
struct Function {
    bool given = false;
};

namespace declared {

struct Pass {
    std::string name{}, help{};
    Stage stage = Stage::read;
    Function run{};
};

struct Reader {
    std::string name{}, help{}, extensions{};
    Function recognizes{}, read{}, read_pack{}, describe{};
    std::vector<Pass> passes{};
    Function explain_mistake{};
    std::string folder_index{};
};

struct Writer {
    std::string name{}, help{}, extensions{};
    std::string kinds{levelc::Writer().kinds};
    Needs needs{};
    Function adjust_needs{}, write{};
    std::vector<Pass> passes{};
    Function write_pack{};
    bool editable = false;
    std::string signature{};
};

struct Option {
    std::string key{};
    OptionType type = OptionType::text;
    std::string fallback{}, help{}, choices{};
    double min = levelc::Option().min, max = levelc::Option().max;
};

struct Plugin {
    std::vector<Reader> readers{};
    std::vector<Writer> writers{};
    std::vector<Pass> passes{};
    std::vector<Option> options{};
};

}  // namespace declared

/// What is wrong with something that a script has made, or empty.
std::string find_fault(const Image& image);
std::string find_fault(const declared::Pass& pass);
std::string find_fault(const declared::Reader& reader);
std::string find_fault(const declared::Writer& writer);
std::string find_fault(const declared::Option& option);

}  // namespace levelc::scripts
