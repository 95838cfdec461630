#include "plugins/scripts/sdk_types/declarations.hpp"

#include "framework/game/wording.hpp"

namespace levelc::scripts {
namespace {

std::string fault_of_entry(std::string_view name, std::string_view extensions, bool has_function,
                           std::string_view function) {
    if (name.empty() || std::ranges::any_of(name, is_blank))
        return "needs a name of one word";
    for (const std::string_view extension : split(extensions))
        if (extension.rfind('.') != 0 || extension.size() == 1 || extension.find_first_of("/\\") != std::string::npos)
            return concat("has the extension ", excerpt(extension), "; give a dot and a word, as in \".abc\"");
    return has_function ? "" : concat("needs a function named ", function);
}

bool is_valid_fallback(const declared::Option& option) {
    const std::optional<double> number = parse_number(option.fallback);
    switch (option.type) {
        case OptionType::flag:
            return option.fallback.empty() || option.fallback == "true" || option.fallback == "false";
        case OptionType::integer:
            return parse_integer(option.fallback) && number >= option.min && number <= option.max;
        case OptionType::number:
            return number >= option.min && number <= option.max;
        case OptionType::choice:
            return has_word(option.choices, option.fallback);
        case OptionType::text:
        case OptionType::path:
            return true;
        default:
            return option.fallback.empty();
    }
}

}  // namespace

std::string find_fault(const Image& image) {
    if (!image.rgba.empty() && image.rgba.size() == std::size_t{4} * image.width * image.height)
        return "";
    return concat("has ", image.rgba.size(), " bytes of rgba for ", image.width, " by ", image.height, " pixels");
}

std::string find_fault(const declared::Pass& pass) { return fault_of_entry(pass.name, "", pass.run.given, "run"); }

std::string find_fault(const declared::Reader& reader) {
    return fault_of_entry(reader.name, reader.extensions, reader.read.given || reader.read_pack.given, "read");
}

std::string find_fault(const declared::Writer& writer) {
    return fault_of_entry(writer.name, writer.extensions, writer.write.given || writer.write_pack.given, "write");
}

std::string find_fault(const declared::Option& option) {
    const auto parts = split(option.key, ".");
    if (parts.size() != 2 || parts[0].size() + 1 + parts[1].size() != option.key.size() ||
        std::ranges::any_of(option.key, is_blank))
        return "needs a key of the form \"section.name\"";
    return is_valid_fallback(option)
               ? ""
               : concat("needs a fallback that suits its type, range and choices, not ", excerpt(option.fallback));
}

}  // namespace levelc::scripts
