cairn_add_library(physics STATIC
  src/api/colliders.cpp
  src/api/physics_system.cpp
  src/api/queries.cpp
  src/api/rigid_body.cpp
  src/api/simulation.cpp
  src/api/stepper_switch.cpp
  src/colliders/collider.cpp
  src/colliders/collider_table.cpp
  src/colliders/compound_collider.cpp
  src/colliders/concave_collider.cpp
  src/colliders/check_collider.cpp
  src/colliders/convex_collider.cpp
  src/colliders/convex_hull_collider.cpp
  src/colliders/round_colliders.cpp
  src/colliders/shape.cpp
  src/colliders/surface_colliders.cpp
  src/collision/body_trees.cpp
  src/collision/broad_phase.cpp
  src/collision/contacts.cpp
  src/collision/convex_patch.cpp
  src/collision/general_pair.cpp
  src/collision/narrow_phase.cpp
  src/collision/pair_table.cpp
  src/collision/part_pairs.cpp
  src/collision/patch_set.cpp
  src/collision/seams.cpp
  src/core/log.cpp
  src/core/thread_pool.cpp
  src/dynamics/awake_set.cpp
  src/dynamics/batch_solver.cpp
  src/dynamics/coloring.cpp
  src/dynamics/continuous.cpp
  src/dynamics/cpu_stepper.cpp
  src/dynamics/hubs.cpp
  src/dynamics/islands.cpp
  src/geometry/bvh.cpp
  src/geometry/bvh_search.cpp
  src/geometry/compound_geometry.cpp
  src/geometry/concave_geometry.cpp
  src/geometry/convex.cpp
  src/geometry/geometry.cpp
  src/geometry/height_field_geometry.cpp
  src/geometry/mass_distribution.cpp
  src/geometry/mesh_geometry.cpp
  src/geometry/mesh_repair.cpp
  src/geometry/triangle_tree.cpp
  src/geometry/rounded_box.cpp
  src/geometry/separation.cpp
  src/queries/points.cpp
  src/queries/rays.cpp
  src/queries/shapes.cpp
  src/geometry/hull_builder.cpp
  src/geometry/hull_geometry.cpp
  src/geometry/polyhedron.cpp
  src/geometry/probed_face.cpp
  src/geometry/round_geometry.cpp
  src/world/body_editor.cpp
  src/world/body_frame.cpp
  src/world/force_queue.cpp
  src/world/state_hash.cpp
  src/world/world.cpp)
target_include_directories(cairn_physics PRIVATE src)
target_link_libraries(cairn_physics PUBLIC glm::glm PRIVATE hwy::hwy Qhull::qhull_r spdlog::spdlog Threads::Threads)

# Vectors of unknown length cannot be members of a struct, and the solver uses at most 8 lanes, which AVX3 has.
target_compile_definitions(cairn_physics PRIVATE
  "HWY_DISABLED_TARGETS=(HWY_SVE|HWY_SVE2|HWY_SVE_256|HWY_SVE2_128|HWY_RVV|HWY_AVX3_DL)")
