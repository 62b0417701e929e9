cairn_add_test(query_test
  SOURCES every_collider_test.cpp query_test.cpp raycast_test.cpp
  LIBRARIES cairn_test_support referee_cases
  BACKENDS)
