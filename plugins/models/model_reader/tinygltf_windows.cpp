// Windows has no shared tinygltf to link. Files and images come through the host, so it needs no code for them.
#define TINYGLTF_IMPLEMENTATION
#include <tiny_gltf.h>
