cairn_add_test(physics_convex_test
  SOURCES check_test.cpp geometry_test.cpp hull_test.cpp motion_test.cpp
  LIBRARIES cairn_test_support BACKENDS)
target_include_directories(physics_convex_test PRIVATE ${PROJECT_SOURCE_DIR}/physics/src)
