cairn_add_test(physics_effectors_test
  SOURCES
    buoyancy_test.cpp
    field_test.cpp
  LIBRARIES cairn_test_support
  BACKENDS)
