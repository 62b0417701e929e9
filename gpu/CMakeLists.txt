include(${PROJECT_SOURCE_DIR}/third_party/Vulkan.cmake)
include(${PROJECT_SOURCE_DIR}/cmake/Shaders.cmake)

cairn_add_library(gpu
  src/buffer.cpp
  src/command_buffer.cpp
  src/compute_pipeline.cpp
  src/device.cpp
  src/error.cpp
  src/instance.cpp
  src/loader.c
  src/storage_set.cpp
  src/timestamps.cpp)

cairn_write_volk_renames(${CMAKE_CURRENT_BINARY_DIR}/volk_renames.h)
target_include_directories(cairn_gpu PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
target_include_directories(cairn_gpu SYSTEM PUBLIC
  $<BUILD_INTERFACE:${CAIRN_VULKAN_INCLUDE_DIR}>
  $<BUILD_INTERFACE:${CAIRN_VOLK_DIR}>)
target_link_libraries(cairn_gpu PRIVATE ${CMAKE_DL_LIBS})
set_target_properties(cairn_gpu PROPERTIES C_VISIBILITY_PRESET hidden)
if(NOT MSVC)
  # Vulkan's structures are written with designated initialisers, and what is left out is meant to be zero.
  target_compile_options(cairn_gpu PUBLIC $<BUILD_INTERFACE:-Wno-missing-field-initializers>)
endif()
