// tinygltf, in a namespace that cannot clash with a host's own copy, and without its image decoders.
#pragma once

#include <nlohmann/json.hpp>

#define TINYGLTF_NO_INCLUDE_JSON
#define TINYGLTF_NO_STB_IMAGE
#define TINYGLTF_NO_STB_IMAGE_WRITE
#define tinygltf cairn_tinygltf  // NOLINT(readability-identifier-naming)
#include <tiny_gltf.h>
