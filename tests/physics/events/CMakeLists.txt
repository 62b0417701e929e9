cairn_add_test(physics_events_test
  SOURCES
    body_event_test.cpp
    contact_event_test.cpp
    hook_test.cpp
    sensor_test.cpp
  LIBRARIES cairn_test_support
  BACKENDS)
