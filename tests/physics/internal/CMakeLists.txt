cairn_add_test(physics_internal_test
  SOURCES block_system_test.cpp bvh_test.cpp collide_test.cpp coloring_test.cpp thread_pool_test.cpp
  LIBRARIES cairn::physics)
target_include_directories(physics_internal_test PRIVATE ${PROJECT_SOURCE_DIR}/physics/src)

cairn_add_test(allocation_test SOURCES allocation_test.cpp LIBRARIES cairn_test_support)
