// tinygltf is a single header, and this is the one file that compiles it.
#define TINYGLTF_IMPLEMENTATION
#include "tinygltf.h"
