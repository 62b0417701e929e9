# Compiles every C++ block of the manual. A block is the body of a function, unless its fence says "cpp file".
# context.h declares the names that the blocks take for granted.
file(GLOB pages CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README.md ${PROJECT_SOURCE_DIR}/docs/*.md)
if(NOT (TARGET cairn::engine AND TARGET cairn::gltf))
  return()
endif()

add_custom_command(OUTPUT manual.cxx
  COMMAND ${CMAKE_COMMAND} "-DPAGES=${pages}" -DOUTPUT=manual.cxx -P ${CMAKE_CURRENT_SOURCE_DIR}/ExtractCode.cmake
  DEPENDS ${pages} ExtractCode.cmake
  COMMENT "Extracting the manual's code"
  VERBATIM)
add_library(manual_code OBJECT manual.cxx)
target_compile_options(manual_code PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-O0> -w)
target_include_directories(manual_code PRIVATE . ${CAIRN_VULKAN_INCLUDE_DIR})
target_link_libraries(manual_code PRIVATE cairn::engine cairn::gltf cairn::physics_vulkan)
