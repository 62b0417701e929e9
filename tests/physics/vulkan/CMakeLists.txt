cairn_add_test(physics_vulkan_test
  SOURCES
    cost_test.cpp
    crowd_test.cpp
    device_test.cpp
    repeatability_test.cpp
    residency_test.cpp
    sharing_test.cpp
    switching_test.cpp
  LIBRARIES cairn_test_support cairn::gpu
  TOGETHER "Vulkan*")
target_include_directories(physics_vulkan_test PRIVATE
  ${PROJECT_SOURCE_DIR}/physics/src ${PROJECT_SOURCE_DIR}/physics/vulkan/src)
