# The cases and Cairn's adapter are libraries, because the tests run them too.
add_library(referee_cases STATIC
  cases/accuracy.cpp cases/case.cpp cases/measurement.cpp cases/scenery.cpp cases/speed.cpp cases/variety.cpp
  referee/program.cpp)
cairn_configure_target(referee_cases)
target_include_directories(referee_cases PUBLIC .)
target_link_libraries(referee_cases PUBLIC glm::glm)

add_library(referee_cairn_world STATIC engines/cairn_world.cpp)
cairn_configure_target(referee_cairn_world)
target_link_libraries(referee_cairn_world PUBLIC referee_cases cairn::physics)

if(NOT CAIRN_BUILD_BENCHMARKS)
  return()
endif()

# Adds the program referee-<engine>, linked with the libraries that follow.
function(cairn_add_referee engine)
  add_executable(referee-${engine} engines/${engine}.cpp)
  cairn_configure_target(referee-${engine})
  target_link_libraries(referee-${engine} PRIVATE referee_cases Threads::Threads ${ARGN})
endfunction()

cairn_add_referee(cairn referee_cairn_world)
if(TARGET cairn::physics_vulkan)
  target_link_libraries(referee-cairn PRIVATE cairn::physics_vulkan)
  target_compile_definitions(referee-cairn PRIVATE CAIRN_WITH_VULKAN)

  add_executable(gpu-cairn gpu.cpp)
  cairn_configure_target(gpu-cairn)
  target_include_directories(gpu-cairn PRIVATE ${PROJECT_SOURCE_DIR}/physics/src ${PROJECT_SOURCE_DIR}/physics/vulkan/src)
  target_link_libraries(gpu-cairn PRIVATE referee_cairn_world cairn::physics_vulkan)
endif()

add_executable(streaming-cairn streaming.cpp)
cairn_configure_target(streaming-cairn)
target_link_libraries(streaming-cairn PRIVATE cairn::physics)

# Each peer is compared if it is installed; see CMAKE_PREFIX_PATH.
find_package(box3d QUIET)
if(box3d_FOUND)
  cairn_add_referee(box3d box3d::box3d)
endif()

find_package(Jolt QUIET)
if(Jolt_FOUND)
  # The package is a Distribution build: a Release consumer would get profiler and debug defines that it lacks.
  get_target_property(defines Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
  string(REGEX REPLACE "\\$<\\$<CONFIG:Debug,Release[^>]*>:[^>]*>" "" defines "${defines}")
  set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${defines}")
  cairn_add_referee(jolt Jolt::Jolt)
  target_compile_options(referee-jolt PRIVATE -fno-rtti)
endif()

find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
  pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
endif()
if(bullet_FOUND)
  cairn_add_referee(bullet PkgConfig::bullet)
endif()

add_executable(snapshots-cairn snapshots.cpp)
cairn_configure_target(snapshots-cairn)
target_link_libraries(snapshots-cairn PRIVATE cairn::physics)

add_executable(destruction-cairn destruction.cpp)
cairn_configure_target(destruction-cairn)
target_include_directories(destruction-cairn PRIVATE ${PROJECT_SOURCE_DIR}/samples)
target_link_libraries(destruction-cairn PRIVATE cairn::physics)
