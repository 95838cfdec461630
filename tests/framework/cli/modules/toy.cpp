// A stranger's plugin. Its writer does what the option toy.text says, and a macro gives the module a fault.
#include <levelc/plugin.hpp>

#include <cstdlib>

#if defined(TOY_OTHER_ABI) || defined(TOY_NO_TABLE) || defined(TOY_OTHER_TOOLCHAIN)

#ifdef TOY_OTHER_ABI
LEVELC_EXPORT constinit const std::uint32_t levelc_abi = 999;
#else
LEVELC_EXPORT constinit const std::uint32_t levelc_abi = levelc::abi_version;
#endif
#ifdef TOY_OTHER_TOOLCHAIN
LEVELC_EXPORT constinit const char levelc_toolchain[32] = "abacus";
#else
LEVELC_EXPORT constinit const char levelc_toolchain[32] = LEVELC_TOOLCHAIN;
#endif

#else

extern "C" void defined_nowhere();
extern "C" const char* word_of_own_library();

namespace {

void write_toy(const levelc::Scene& /*scene*/, levelc::WriteContext& context) {
#ifdef TOY_UNRESOLVED
    defined_nowhere();
#endif
#ifdef TOY_OWN_LIBRARY
    context.write(word_of_own_library());
#endif
    const std::string& text = context.text("toy.text");
    if (text == "throw")
        throw std::runtime_error("out of ink");
    if (text == "abort")
        std::abort();
    context.write(text);
    for (std::int64_t i = 0; i < context.integer("toy.side_files"); ++i)
        context.write_side_file(levelc::concat("side", i), text);
}

#ifdef TOY_REPEATED_NAME
constexpr std::string_view name = "lun";
#else
constexpr std::string_view name = "toy";
#endif

constexpr levelc::Writer writers[] = {{.name = name, .extensions = ".toy", .write = write_toy}};
constexpr levelc::Option options[] = {{.key = "toy.text", .fallback = "hello", .help = "What to write"},
                                      {.key = "toy.side_files", .type = levelc::OptionType::integer, .fallback = "0"}};

}  // namespace

LEVELC_PLUGIN(.writers = writers, .options = options)

#endif
