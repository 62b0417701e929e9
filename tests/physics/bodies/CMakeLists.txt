cairn_add_test(body_test
  SOURCES animation_test.cpp lock_test.cpp material_test.cpp mixture_test.cpp pooling_test.cpp sleep_control_test.cpp
  LIBRARIES cairn_test_support hwy::hwy
  BACKENDS)
