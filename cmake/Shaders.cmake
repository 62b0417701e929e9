include_guard(GLOBAL)

include(${CMAKE_CURRENT_LIST_DIR}/../third_party/Searches.cmake)
cairn_find_vulkan(REQUIRED)

# cairn_embed_shaders(<target> SOURCES <file>... [INCLUDE_DIRECTORIES <folder>...])
#
# Compiles GLSL to SPIR-V at build time. The target's sources then include "shaders.h", where `broad_phase.comp` is the
# array of words `cairn::shaders::kBroadPhaseComp`. Call it once, in the folder that makes the target.
function(cairn_embed_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "SOURCES;INCLUDE_DIRECTORIES")
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/${target}_shaders)
  set(flags "")
  foreach(include IN LISTS arg_INCLUDE_DIRECTORIES)
    cmake_path(ABSOLUTE_PATH include NORMALIZE)
    list(APPEND flags -I${include})
  endforeach()

  set(arrays "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    cmake_path(GET source FILENAME name)
    set(words ${folder}/${name}.inc)
    # SPIR-V 1.5 asks less of a host's device than 1.6, which needs maintenance4 for workgroup sizes.
    add_custom_command(OUTPUT ${words}
      COMMAND ${CAIRN_GLSLANG} --quiet --target-env vulkan1.2 ${flags} --depfile ${words}.d -x -o ${words} ${source}
      DEPENDS ${source}
      DEPFILE ${words}.d
      COMMENT "Compiling shader ${name}"
      VERBATIM)
    target_sources(${target} PRIVATE ${words})
    _cairn_constant_name(${name} constant)
    string(APPEND arrays "constexpr std::uint32_t ${constant}[] = {\n#include \"${name}.inc\"\n};\n")
  endforeach()

  file(CONFIGURE OUTPUT ${folder}/shaders.h
    CONTENT "#pragma once\n#include <cstdint>\nnamespace cairn::shaders {\n${arrays}}\n")
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

function(_cairn_constant_name file_name result)
  set(constant k)
  string(REGEX MATCHALL "[A-Za-z0-9]+" parts ${file_name})
  foreach(part IN LISTS parts)
    string(SUBSTRING ${part} 0 1 initial)
    string(SUBSTRING ${part} 1 -1 rest)
    string(TOUPPER ${initial} initial)
    string(APPEND constant ${initial}${rest})
  endforeach()
  set(${result} ${constant} PARENT_SCOPE)
endfunction()
