add_library(cairn_physics INTERFACE)
add_library(cairn::physics ALIAS cairn_physics)
target_include_directories(cairn_physics INTERFACE include)
target_link_libraries(cairn_physics INTERFACE glm::glm)
