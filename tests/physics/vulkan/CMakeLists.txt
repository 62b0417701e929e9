cairn_add_test(physics_vulkan_test
  SOURCES crowd_test.cpp device_test.cpp repeatability_test.cpp residency_test.cpp switching_test.cpp
  LIBRARIES cairn_test_support cairn::gpu
  TOGETHER "Vulkan*")
