cairn_add_test(destruction_test
  SOURCES audit.cpp brittle_test.cpp decomposition_test.cpp fracture_test.cpp glue_test.cpp mesh_tools_test.cpp
  LIBRARIES cairn_test_support BACKENDS)
target_include_directories(destruction_test PRIVATE ${PROJECT_SOURCE_DIR}/samples)
