cairn_add_test(engine_test
  SOURCES collider_drawing_test.cpp engine_test.cpp entity_test.cpp random_frames_test.cpp tutorial_test.cpp
  LIBRARIES cairn::engine cairn_test_monkey)

if(NOT CMAKE_SYSTEM_NAME STREQUAL Linux) # The window is tested on a virtual X11 desktop.
  return()
endif()

find_program(CAIRN_XVFB Xvfb REQUIRED)
find_program(CAIRN_XDOTOOL xdotool REQUIRED)
add_library(cairn_test_desktop STATIC process.cpp virtual_desktop.cpp)
cairn_configure_target(cairn_test_desktop)
target_compile_definitions(cairn_test_desktop PRIVATE CAIRN_XVFB="${CAIRN_XVFB}" CAIRN_XDOTOOL="${CAIRN_XDOTOOL}")
target_link_libraries(cairn_test_desktop PUBLIC cairn::renderer)

cairn_add_test(window_test SOURCES window_test.cpp LIBRARIES cairn::engine cairn_test_desktop)
