// Entity definitions for a level that came without any, so that an editor knows its classes.
#pragma once

#include <levelc/scene.hpp>

namespace levelc {

/// The Scene's own, if it has any. Else each of its classes in order of name, with the keys in use and the
/// narrowest type that holds all of a key's values. No key has a default, since a level does not show them.
std::vector<Definition> definitions_of(const Scene& scene);

}  // namespace levelc
