add_library(cairn_test_monkey STATIC monkey.cpp monkey_assets.cpp monkey_readings.cpp monkey_world.cpp ../../engine/process.cpp)
cairn_configure_test_target(cairn_test_monkey)
target_precompile_headers(cairn_test_monkey REUSE_FROM cairn_test_support)
target_link_libraries(cairn_test_monkey PUBLIC cairn_test_support)

cairn_add_test(hardening_test
  SOURCES extreme_world_test.cpp monkey_test.cpp soak_test.cpp threads_test.cpp
  LIBRARIES cairn_test_monkey
  BACKENDS)
if(TARGET cairn::physics_vulkan)
  set_source_files_properties(monkey_test.cpp PROPERTIES COMPILE_DEFINITIONS CAIRN_WITH_VULKAN)
endif()
