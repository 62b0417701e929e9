# A host project. It sets no flag and finds none of Cairn's dependencies itself.
cmake_minimum_required(VERSION 3.24)
project(consumer CXX)
enable_testing()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(OWN_GLM)
  add_library(glm INTERFACE)
  add_library(glm::glm ALIAS glm)
endif()

if(CAIRN_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(cairn GIT_REPOSITORY ${CAIRN_GIT_URL} GIT_TAG main)
  FetchContent_MakeAvailable(cairn)
elseif(CAIRN_SOURCE_DIR)
  add_subdirectory(${CAIRN_SOURCE_DIR} cairn)
else()
  find_package(cairn 0.1 REQUIRED)
endif()

# Each program links one of Cairn's libraries and nothing else.
string(REPLACE , ";" libraries ${LIBRARIES})
foreach(library IN LISTS libraries)
  add_executable(${library}_host ${library}_host.cpp)
  target_link_libraries(${library}_host PRIVATE cairn::${library})
  add_test(NAME ${library} COMMAND ${library}_host)
endforeach()
