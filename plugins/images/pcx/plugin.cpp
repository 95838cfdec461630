#include "formats/image/image.hpp"
#include "formats/pcx/pcx.hpp"

#include <levelc/plugin.hpp>

namespace {

using namespace levelc;

bool is_opaque(std::string_view /*bytes*/) { return true; }

constexpr ImageSource sources[] = {single_image_source<pcx::size, pcx::decode, is_opaque>("pcx", "PCX images", ".pcx")};

}  // namespace

LEVELC_PLUGIN(.image_sources = sources)
