# Gives a target the project's language level, warnings and floating-point rules. None of it reaches a host.
function(cairn_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${CAIRN_WARNINGS_AS_ERRORS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    # Fused or reordered arithmetic would make results depend on the compiler and the instruction set.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -fno-fast-math -ffp-contract=off -fno-math-errno)
    # Makes -Wconversion mean what it does to GCC.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-sign-conversion>)
  endif()
endfunction()

# Adds the installed library cairn::<name>, whose public headers are under include/ in the calling folder.
function(cairn_add_library name)
  add_library(cairn_${name} ${ARGN})
  add_library(cairn::${name} ALIAS cairn_${name})
  cairn_configure_target(cairn_${name})
  set_target_properties(cairn_${name} PROPERTIES EXPORT_NAME ${name} POSITION_INDEPENDENT_CODE ON)
  target_include_directories(cairn_${name} PUBLIC
    $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  install(TARGETS cairn_${name} EXPORT cairnTargets)
  install(DIRECTORY include/ TYPE INCLUDE)
endfunction()
