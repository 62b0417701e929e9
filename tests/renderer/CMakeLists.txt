include(${PROJECT_SOURCE_DIR}/third_party/Window.cmake)

cairn_add_test(renderer_test
  SOURCES camera_test.cpp draw_list_test.cpp pixel_test.cpp
  LIBRARIES cairn::renderer cairn::gpu
  TOGETHER "Pixels.*")
cairn_link_imgui(renderer_test)
