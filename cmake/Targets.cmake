# Gives a target the project's language level, warnings and floating-point rules. None of it reaches a host.
function(cairn_configure_target target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF COMPILE_WARNING_AS_ERROR ${CAIRN_WARNINGS_AS_ERRORS})
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8 /bigobj /Zc:preprocessor)
  else()
    # Fused or reordered arithmetic would make results depend on the compiler and the instruction set.
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wconversion -fno-fast-math -ffp-contract=off -fno-math-errno)
    # Makes -Wconversion mean what it does to GCC.
    target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:Clang,AppleClang>:-Wno-sign-conversion>)
  endif()
endfunction()

# Gives the target cairn_<name> the public headers under include/ in the calling folder, and installs both.
function(cairn_export_library name)
  set_target_properties(cairn_${name} PROPERTIES EXPORT_NAME ${name})
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_include_directories(cairn_${name} INTERFACE
      $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>
      $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    if(CAIRN_INSTALL)
      install(DIRECTORY include/ TYPE INCLUDE)
    endif()
  endif()
  if(CAIRN_INSTALL)
    install(TARGETS cairn_${name} EXPORT cairnTargets)
  endif()
endfunction()

# Adds the library cairn::<name>, which is shared if BUILD_SHARED_LIBS is on. Headers under internal/ in the calling
# folder are for Cairn's other libraries, and are not installed.
function(cairn_add_library name)
  add_library(cairn_${name} ${ARGN})
  add_library(cairn::${name} ALIAS cairn_${name})
  cairn_configure_target(cairn_${name})
  set_target_properties(cairn_${name} PROPERTIES
    POSITION_INDEPENDENT_CODE ON
    VERSION ${PROJECT_VERSION}
    SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR}
    INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>
    WINDOWS_EXPORT_ALL_SYMBOLS ON)
  if(BUILD_SHARED_LIBS) # The libraries call each other's internals, whatever a host hides of its own.
    set_target_properties(cairn_${name} PROPERTIES CXX_VISIBILITY_PRESET default)
  endif()
  target_compile_options(cairn_${name} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-fno-semantic-interposition>)
  target_include_directories(cairn_${name} PRIVATE include)
  if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/internal)
    target_include_directories(cairn_${name} PUBLIC $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/internal>)
  endif()
  if(NOT name STREQUAL gpu)
    target_precompile_headers(cairn_${name} PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
  endif()
  cairn_export_library(${name})
endfunction()

# Installs a program, which finds shared libraries wherever the installation is moved to.
function(cairn_install_program target)
  file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
  set_target_properties(${target} PROPERTIES
    INSTALL_RPATH $<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>/${to_libraries})
  if(CAIRN_INSTALL)
    install(TARGETS ${target})
  endif()
endfunction()
