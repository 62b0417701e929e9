include(${PROJECT_SOURCE_DIR}/third_party/Gltf.cmake)

cairn_add_library(gltf
  src/animation.cpp
  src/bake.cpp
  src/bodies.cpp
  src/body_plan.cpp
  src/colliders.cpp
  src/document.cpp
  src/joint_plan.cpp
  src/joints.cpp
  src/meshes.cpp
  src/node_tree.cpp
  src/output.cpp
  src/plain_mesh.cpp
  src/save.cpp
  src/save_colliders.cpp
  src/save_joints.cpp
  src/scene.cpp
  src/storage.cpp
  src/surfaces.cpp
  src/tinygltf.cpp
  src/transform.cpp
  src/value.cpp
  src/visuals.cpp)
target_include_directories(cairn_gltf PRIVATE ../physics/src)
target_include_directories(cairn_gltf SYSTEM PRIVATE ${CAIRN_TINYGLTF_INCLUDE_DIR})
target_link_libraries(cairn_gltf PUBLIC cairn::physics PRIVATE nlohmann_json::nlohmann_json)
