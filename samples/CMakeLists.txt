add_executable(hello_physics hello_physics.cpp)
cairn_configure_target(hello_physics)
target_link_libraries(hello_physics PRIVATE cairn::physics)

# The sample game's rules, which need no window.
add_library(crossing_rules STATIC game/crossing.cpp)
cairn_configure_target(crossing_rules)
target_include_directories(crossing_rules PUBLIC .)
target_link_libraries(crossing_rules PUBLIC cairn::physics)

if(CAIRN_WITH_VULKAN)
  find_package(Vulkan REQUIRED)
  add_executable(host_vulkan host_vulkan.cpp)
  cairn_configure_target(host_vulkan)
  target_link_libraries(host_vulkan PRIVATE cairn::physics_vulkan Vulkan::Vulkan)
  target_compile_options(host_vulkan PRIVATE $<$<CXX_COMPILER_ID:GNU,Clang,AppleClang>:-Wno-missing-field-initializers>)
endif()

if(NOT CAIRN_WITH_ENGINE)
  return()
endif()

add_executable(crossing game/main.cpp)
cairn_configure_target(crossing)
target_link_libraries(crossing PRIVATE crossing_rules cairn::engine)

include(${PROJECT_SOURCE_DIR}/third_party/Window.cmake)
find_package(CLI11 REQUIRED)

# All but main(), so that tests can run the scenes.
add_library(cairn_sandbox STATIC
  sandbox/body_grip.cpp
  sandbox/orbit_camera.cpp
  sandbox/panel.cpp
  sandbox/pointer.cpp
  sandbox/sandbox.cpp
  sandbox/scene.cpp
  sandbox/user_interface.cpp
  scenes/avalanche.cpp
  scenes/bullets.cpp
  scenes/car.cpp
  scenes/character.cpp
  scenes/cloth.cpp
  scenes/concave.cpp
  scenes/custom_collider.cpp
  scenes/demolition.cpp
  scenes/explosion.cpp
  scenes/force_fields.cpp
  scenes/fractured_wall.cpp
  scenes/joints.cpp
  scenes/marble_pour.cpp
  scenes/polygons.cpp
  scenes/ragdolls.cpp
  scenes/ropes.cpp
  scenes/shapes.cpp
  scenes/stacking.cpp
  scenes/terrain.cpp
  scenes/wrecking_ball.cpp)
cairn_configure_target(cairn_sandbox)
cairn_link_imgui(cairn_sandbox)
target_precompile_headers(cairn_sandbox PRIVATE ${PROJECT_SOURCE_DIR}/cmake/precompiled.h)
target_include_directories(cairn_sandbox PUBLIC .)
target_link_libraries(cairn_sandbox PUBLIC cairn::engine)
if(TARGET cairn::gltf)
  target_sources(cairn_sandbox PRIVATE sandbox/timeline.cpp scenes/gltf_file.cpp)
  # A file's triangles get their normals as a collider's do.
  set_source_files_properties(scenes/gltf_file.cpp PROPERTIES INCLUDE_DIRECTORIES ${PROJECT_SOURCE_DIR}/engine/src)
  set_source_files_properties(sandbox/main.cpp sandbox/sandbox.cpp PROPERTIES COMPILE_DEFINITIONS CAIRN_WITH_GLTF)
  target_link_libraries(cairn_sandbox PRIVATE cairn::gltf)
endif()

add_executable(cairn-sandbox sandbox/main.cpp)
cairn_configure_target(cairn-sandbox)
target_compile_definitions(cairn-sandbox PRIVATE CAIRN_VERSION="${PROJECT_VERSION}")
target_link_libraries(cairn-sandbox PRIVATE cairn_sandbox CLI11::CLI11)
cairn_install_program(cairn-sandbox)
