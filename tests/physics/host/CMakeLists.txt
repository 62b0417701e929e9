cairn_add_test(host_test SOURCES origin_test.cpp services_test.cpp units_test.cpp LIBRARIES cairn_test_support BACKENDS)
