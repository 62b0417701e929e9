cairn_add_test(debug_draw_test SOURCES debug_bodies_test.cpp debug_draw_test.cpp LIBRARIES cairn_test_support BACKENDS)

cairn_add_test(mass_test SOURCES mass_test.cpp LIBRARIES cairn_test_support)

cairn_add_test(physics_test
  SOURCES
    accuracy_test.cpp
    bad_input_test.cpp
    body_type_test.cpp
    burial_test.cpp
    contact_test.cpp
    continuous_test.cpp
    determinism_test.cpp
    edit_test.cpp
    extreme_test.cpp
    heavy_load_test.cpp
    lifetime_test.cpp
    main_loop_test.cpp
    motion_test.cpp
    pair_routine_test.cpp
    seam_test.cpp
    sleep_test.cpp
    split_step_test.cpp
    stacking_test.cpp
    tutorial_test.cpp
  LIBRARIES cairn_test_support referee_cairn_world hwy::hwy
  BACKENDS)

cairn_add_test(every_pair_test SOURCES every_pair_test.cpp LIBRARIES cairn_test_support referee_cases BACKENDS)
