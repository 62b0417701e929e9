cairn_add_command_test(hello_physics hello_physics)
set_tests_properties(hello_physics PROPERTIES PASS_REGULAR_EXPRESSION "height of 0\\.(49|5).*hits it after (9|8\\.99)")

if(TARGET host_vulkan)
  cairn_add_command_test(host_vulkan host_vulkan)
  set_tests_properties(host_vulkan PROPERTIES PASS_REGULAR_EXPRESSION "stepped 5 bodies.* at 4\\.(49|5)")
endif()

cairn_add_test(sample_colliders_test SOURCES sample_colliders_test.cpp LIBRARIES cairn_test_support)
target_include_directories(sample_colliders_test PRIVATE ${PROJECT_SOURCE_DIR}/samples)

cairn_add_test(marble_pour_test SOURCES marble_pour_test.cpp LIBRARIES cairn_test_support)
target_include_directories(marble_pour_test PRIVATE ${PROJECT_SOURCE_DIR}/samples)

cairn_add_test(crossing_test SOURCES crossing_test.cpp LIBRARIES crossing_rules)

if(NOT CAIRN_WITH_ENGINE)
  return()
endif()

cairn_add_test(scene_test SOURCES particle_scene_test.cpp scene_test.cpp LIBRARIES cairn_sandbox cairn_test_support TOGETHER "*/Vulkan")

if(NOT TARGET cairn_test_desktop)
  return()
endif()

include(${PROJECT_SOURCE_DIR}/third_party/Window.cmake)
cairn_add_test(sandbox_test SOURCES sandbox_test.cpp LIBRARIES cairn_test_desktop)
cairn_link_imgui(sandbox_test) # For the PNG reader that comes with it.
target_compile_definitions(sandbox_test PRIVATE
  CAIRN_SANDBOX="$<TARGET_FILE:cairn-sandbox>"
  CAIRN_VERSION="${PROJECT_VERSION}")
add_dependencies(sandbox_test cairn-sandbox)
if(TARGET cairn::gltf)
  target_sources(sandbox_test PRIVATE file_test.cpp)
  target_link_libraries(sandbox_test PRIVATE cairn::gltf)
endif()
