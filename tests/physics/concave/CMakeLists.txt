cairn_add_test(physics_concave_test
  SOURCES
    contact_test.cpp
    custom_parts_test.cpp
    mesh_test.cpp
    parts_test.cpp
    shapes.cpp
    terrain_test.cpp
  LIBRARIES cairn_test_support BACKENDS)
target_include_directories(physics_concave_test PRIVATE ${PROJECT_SOURCE_DIR}/physics/src)
