#include "framework/cli/arguments.hpp"

#include "framework/cli/process.hpp"
#include "framework/core/messages.hpp"

#include <boost/program_options/options_description.hpp>
#include <boost/program_options/parsers.hpp>

namespace levelc::cli {
namespace {

namespace po = boost::program_options;

core::UsageError usage_error(const std::string& message) { return {{}, "usage", message}; }

std::vector<po::option> split_into_options(const std::vector<std::string>& words, std::span<const Flag> flags) {
    po::options_description known;
    std::vector<std::string_view> names;
    for (const Flag& flag : flags) {
        const std::string spellings = flag.letter != 0 ? concat(flag.name, ',', flag.letter) : concat(flag.name);
        if (flag.value.empty())
            known.add_options()(spellings.c_str(), "");
        else
            known.add_options()(spellings.c_str(), po::value<std::string>(), "");
        names.push_back(flag.name);
    }
    try {
        // No guessing from a prefix, or a new flag could break old scripts.
        const int style = po::command_line_style::default_style & ~po::command_line_style::allow_guessing;
        return po::command_line_parser(words).options(known).style(style).run().options;
    } catch (const po::unknown_option& error) {
        const std::string word = error.get_option_name();
        const std::string advice =
            word.starts_with("--")
                ? concat("the nearest is --", nearest_word(word.substr(2, word.find('=') - 2), names))
                : "see --help";
        throw usage_error(concat("unknown option ", excerpt(word), "; ", advice));
    } catch (const po::error& error) {
        throw usage_error(error.what());
    }
}

}  // namespace

std::vector<std::string> Arguments::values(std::string_view name) const {
    const auto found = flags.find(name);
    return found != flags.end() ? found->second : std::vector<std::string>();
}

std::string Arguments::value(std::string_view name) const { return has(name) ? values(name).back() : ""; }

Arguments parse_arguments(const std::vector<std::string>& words, std::span<const Flag> flags) {
    Arguments arguments;
    for (const po::option& option : split_into_options(words, flags)) {
        std::string value = option.value.empty() ? "" : option.value.front();
        if (option.string_key.empty()) {
            if (value.empty())
                throw usage_error("an input's name is empty");
            std::ranges::move(os::expand_wildcards(os::typed_path(value)), std::back_inserter(arguments.inputs));
            continue;
        }
        const Flag& flag = *std::ranges::find(flags, option.string_key, &Flag::name);
        const bool took_next_flag = option.original_tokens.size() > 1 && value.starts_with("--");
        if (!flag.value.empty() && (value.empty() || took_next_flag))
            throw usage_error(concat("--", flag.name, " needs its ", flag.value));
        if (!flag.value.empty() && !flag.repeatable && arguments.has(flag.name))
            throw usage_error(concat("--", flag.name, " can be given only once"));
        const bool is_path = flag.value.ends_with("FILE") || flag.value == "PATH" || flag.value == "DIR";
        arguments.flags[option.string_key].push_back(is_path ? os::typed_path(value) : std::move(value));
    }
    return arguments;
}

std::string flag_help(std::span<const Flag> flags) {
    constexpr std::size_t help_column = 28;
    std::string text;
    for (const Flag& flag : flags) {
        if (flag.help.empty())
            continue;
        std::string usage =
            concat(flag.letter != 0 ? concat("  -", flag.letter, ", --") : "      --", flag.name, ' ', flag.value);
        usage.resize(std::max(usage.size() + 1, help_column), ' ');
        append(text, usage, flag.help, flag.repeatable ? " (repeatable)" : "", '\n');
    }
    return text;
}

}  // namespace levelc::cli
