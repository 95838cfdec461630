// Windows has no shared tinygltf to link.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
