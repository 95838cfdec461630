// The SDK's types as annotations for lua-language-server.
#pragma once

#include "plugins/scripts/lua_definitions/headers.hpp"

namespace levelc::scripts {

/// Every type that a script can meet, with the comments that it has in the headers.
std::string annotations_for(const HeaderTypes& headers);

}  // namespace levelc::scripts
