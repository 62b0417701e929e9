cairn_add_test(character_test
  SOURCES bodies_test.cpp random_walk_test.cpp walking_test.cpp world_test.cpp
  LIBRARIES cairn_test_support
  BACKENDS)
