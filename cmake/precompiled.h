// What nearly every source file includes. The build and clang-tidy parse it once for each library.
#pragma once

#include <cairn/math.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cmath>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <memory_resource>
#include <mutex>
#include <numeric>
#include <optional>
#include <ranges>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#ifdef CAIRN_PRECOMPILE_GTEST
#include <gtest/gtest.h>

#include <random>
#endif
