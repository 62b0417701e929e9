set(sources bad_file_test.cpp bake_test.cpp joint_test.cpp load_test.cpp random_world_test.cpp save_test.cpp)
if(TARGET cairn_program)
  list(APPEND sources program_test.cpp)
endif()

find_package(nlohmann_json REQUIRED)
cairn_add_test(gltf_test SOURCES ${sources} LIBRARIES cairn::gltf cairn_test_monkey nlohmann_json::nlohmann_json)
set_source_files_properties(save_test.cpp PROPERTIES
  COMPILE_DEFINITIONS "CAIRN_FIXTURE=\"${CMAKE_CURRENT_SOURCE_DIR}/version1.gltf\"")
if(TARGET cairn_program)
  set_source_files_properties(program_test.cpp PROPERTIES
    COMPILE_DEFINITIONS "CAIRN_PROGRAM=\"$<TARGET_FILE:cairn_program>\";CAIRN_VERSION=\"${PROJECT_VERSION}\"")
  add_dependencies(gltf_test cairn_program)
endif()
target_include_directories(gltf_test PRIVATE ${PROJECT_SOURCE_DIR}/samples)
