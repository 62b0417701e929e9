include(${PROJECT_SOURCE_DIR}/third_party/Window.cmake)

cairn_add_library(engine
  src/body_component.cpp
  src/collider_meshes.cpp
  src/display.cpp
  src/engine.cpp
  src/entity.cpp
  src/entity_list.cpp
  src/input.cpp
  src/shading.cpp
  src/window.cpp)
target_include_directories(cairn_engine PRIVATE ../physics/src)
target_link_libraries(cairn_engine PUBLIC cairn::physics cairn::renderer PRIVATE cairn::gpu cairn::physics_vulkan glfw)
