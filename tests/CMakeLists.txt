find_package(GTest REQUIRED)
include(GoogleTest)

# Every test runs with the Vulkan validation layer on, and any message from it fails the test.
set(CAIRN_TEST_PROPERTIES
  ENVIRONMENT CAIRN_VULKAN_VALIDATION=1
  FAIL_REGULAR_EXPRESSION "Vulkan validation:"
  TIMEOUT 900)

# cairn_add_command_test(<name> <command>...) adds a test that passes if the command does.
function(cairn_add_command_test name)
  add_test(NAME ${name} COMMAND ${ARGN})
  set_tests_properties(${name} PROPERTIES ${CAIRN_TEST_PROPERTIES})
endfunction()

# cairn_add_test(<name> SOURCES <file>... LIBRARIES <target>... [TOGETHER <filter>] [BACKENDS]) adds a GoogleTest
# program. Each of its tests gets a process of its own, except that those which match the filter share one, and so can share
# a Vulkan device, which takes seconds to set up in software. BACKENDS does so for the tests that end in Vulkan.
function(cairn_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "BACKENDS" "TOGETHER" "SOURCES;LIBRARIES")
  if(arg_BACKENDS AND TARGET cairn::physics_vulkan)
    set(arg_TOGETHER "*/Vulkan:*_Vulkan")
  endif()
  add_executable(${name} ${arg_SOURCES})
  cairn_configure_target(${name})
  # GoogleTest's macros are slow to optimise, and the time of a test is spent in the libraries.
  target_compile_options(${name} PRIVATE $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU,Clang,AppleClang>>:-O1>)
  target_include_directories(${name} PRIVATE ${PROJECT_SOURCE_DIR}/tests)
  target_link_libraries(${name} PRIVATE ${arg_LIBRARIES} GTest::gtest_main)
  if(arg_TOGETHER)
    set(apart TEST_FILTER "-${arg_TOGETHER}")
    cairn_add_command_test("${name}:${arg_TOGETHER}" ${name} "--gtest_filter=${arg_TOGETHER}")
  endif()
  gtest_discover_tests(${name} ${apart} NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST PROPERTIES ${CAIRN_TEST_PROPERTIES})
endfunction()

add_subdirectory(support)
add_subdirectory(physics)
add_subdirectory(physics/character)
add_subdirectory(physics/bodies)
add_subdirectory(physics/cache)
add_subdirectory(physics/concave)
add_subdirectory(physics/convex)
add_subdirectory(physics/destruction)
add_subdirectory(physics/host)
add_subdirectory(physics/effectors)
add_subdirectory(physics/events)
add_subdirectory(physics/internal)
add_subdirectory(physics/particles)
add_subdirectory(physics/joints)
add_subdirectory(physics/queries)
add_subdirectory(physics/snapshots)
add_subdirectory(package)
if(CAIRN_WITH_GLTF)
  add_subdirectory(gltf)
endif()
if(CAIRN_WITH_VULKAN)
  add_subdirectory(gpu)
  add_subdirectory(physics/vulkan)
endif()
if(CAIRN_WITH_ENGINE)
  add_subdirectory(renderer)
  add_subdirectory(engine)
endif()
if(CAIRN_BUILD_SAMPLES)
  add_subdirectory(samples)
endif()
