if(TARGET cairn::physics_vulkan)
  set(together TOGETHER "*/Vulkan")
endif()

cairn_add_test(query_test
  SOURCES raycast_test.cpp
  LIBRARIES cairn_test_support referee_cases
  ${together})
