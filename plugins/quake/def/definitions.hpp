// From a .def file to a Scene of the kind "definitions".
#pragma once

#include <levelc/context.hpp>

namespace levelc::def {

Scene read_definitions(const File& file, Context& context);

}  // namespace levelc::def
