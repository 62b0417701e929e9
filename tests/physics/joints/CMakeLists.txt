cairn_add_test(joint_test SOURCES chain_test.cpp confined_test.cpp handling_test.cpp loop_test.cpp theory_test.cpp LIBRARIES cairn_test_support hwy::hwy BACKENDS)
