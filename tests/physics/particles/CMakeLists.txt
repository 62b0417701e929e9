cairn_add_test(particles_test
  SOURCES contact_test.cpp spring_test.cpp system_test.cpp
  LIBRARIES cairn_test_support hwy::hwy
  BACKENDS)
target_include_directories(particles_test PRIVATE ${PROJECT_SOURCE_DIR}/samples)
