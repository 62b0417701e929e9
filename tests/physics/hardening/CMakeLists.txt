cairn_add_test(hardening_test
  SOURCES extreme_world_test.cpp monkey.cpp monkey_test.cpp monkey_world.cpp soak_test.cpp threads_test.cpp
  LIBRARIES cairn_test_support)
