include(${PROJECT_SOURCE_DIR}/third_party/Window.cmake)

cairn_add_library(renderer
  src/bindings.cpp
  src/camera.cpp
  src/draw_list.cpp
  src/graphics_pipeline.cpp
  src/image.cpp
  src/mesh.cpp
  src/mesh_batches.cpp
  src/mesh_pool.cpp
  src/occlusion_pass.cpp
  src/picture.cpp
  src/renderer.cpp
  src/scene_pass.cpp
  src/shadow_pass.cpp
  src/staged_buffer.cpp
  src/swapchain.cpp
  src/ui_pass.cpp)
target_link_libraries(cairn_renderer PUBLIC cairn::math PRIVATE cairn::gpu)
target_include_directories(cairn_renderer PRIVATE ${PROJECT_SOURCE_DIR}/shaders)
target_include_directories(cairn_renderer SYSTEM PRIVATE ${CAIRN_IMGUI_INCLUDE_DIR} ${CAIRN_STB_INCLUDE_DIR})

set(shaders
  depth.vert
  ground.frag
  ground.vert
  line.frag
  line.vert
  mesh.frag
  mesh.vert
  occlusion.frag
  screen.vert
  sky.frag
  ui.frag
  ui.vert)
list(TRANSFORM shaders PREPEND ${PROJECT_SOURCE_DIR}/shaders/render/)
cairn_embed_shaders(cairn_renderer SOURCES ${shaders})
