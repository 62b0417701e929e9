cairn_add_test(snapshot_test
  SOURCES bytes_test.cpp playground.cpp rollback_test.cpp
  LIBRARIES cairn_test_support
  BACKENDS)
target_compile_definitions(snapshot_test PRIVATE CAIRN_FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}")

add_executable(print_hashes EXCLUDE_FROM_ALL playground.cpp print_hashes.cpp)
cairn_configure_target(print_hashes)
target_link_libraries(print_hashes PRIVATE cairn_test_support)
