cmake_minimum_required(VERSION 3.22)
project(cairn VERSION 0.1.0 DESCRIPTION "Rigid-body physics for game engines" LANGUAGES C CXX)

include(CMakeDependentOption)
option(CAIRN_WITH_VULKAN "Build the Vulkan compute back end" ON)
cmake_dependent_option(CAIRN_WITH_ENGINE "Build the renderer, the window and Engine" ON CAIRN_WITH_VULKAN OFF)
option(CAIRN_BUILD_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(CAIRN_BUILD_SAMPLES "Build the sandbox and the examples" ${PROJECT_IS_TOP_LEVEL})
option(CAIRN_BUILD_BENCHMARKS "Build the benchmarks, and one for each peer that is installed" OFF)
option(CAIRN_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()

include(GNUInstallDirs)
include(cmake/Targets.cmake)
include(third_party/Dependencies.cmake)

add_subdirectory(physics)
