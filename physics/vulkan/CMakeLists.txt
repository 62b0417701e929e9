cairn_add_library(physics_vulkan STATIC
  src/contact_transfer.cpp
  src/context.cpp
  src/dispatcher.cpp
  src/geometry_store.cpp
  src/joint_table.cpp
  src/morton_grid.cpp
  src/poses.cpp
  src/step_commands.cpp
  src/step_memory.cpp
  src/step_plan.cpp
  src/uploader.cpp
  src/vulkan_backend.cpp
  src/vulkan_stepper.cpp
  src/world_mirror.cpp)
target_include_directories(cairn_physics_vulkan PRIVATE src ../src)
target_link_libraries(cairn_physics_vulkan PUBLIC cairn::physics PRIVATE cairn::gpu)

set(shader_folder ${PROJECT_SOURCE_DIR}/shaders/physics)
set(shaders
  bodies/apply_edits.comp
  bodies/apply_fields.comp
  bodies/commit_bodies.comp
  broad_phase/build_tree.comp
  broad_phase/count_pairs.comp
  broad_phase/place_leaves.comp
  broad_phase/write_pairs.comp
  coloring/bid_for_colors.comp
  coloring/count_splits.comp
  coloring/keep_colors.comp
  coloring/launch_colors.comp
  coloring/store_colors.comp
  coloring/take_colors.comp
  contacts/apply_materials.comp
  contacts/count_events.comp
  contacts/hand_over.comp
  contacts/list_old_contacts.comp
  contacts/smooth_seams.comp
  contacts/update_manifolds.comp
  contacts/write_events.comp
  islands/join_islands.comp
  islands/judge_bodies.comp
  islands/survey_bodies.comp
  islands/survey_contacts.comp
  joints/finish_joints.comp
  joints/join_joints.comp
  joints/lend_inertia.comp
  joints/prepare_joints.comp
  joints/push_joints.comp
  joints/relax_joints.comp
  joints/survey_joints.comp
  parallel/count_digits.comp
  parallel/move_by_digit.comp
  parallel/scan_tiles.comp
  parallel/sum_tiles.comp
  pieces/bury_edges.comp
  pieces/collide_pieces.comp
  pieces/count_pieces.comp
  pieces/group_patches.comp
  pieces/list_pieces.comp
  pieces/write_manifolds.comp
  small_islands/assign_groups.comp
  small_islands/choose_islands.comp
  small_islands/solve_islands.comp
  solver/accelerate_bodies.comp
  solver/bounce_contacts.comp
  solver/displace_bodies.comp
  solver/finish_contacts.comp
  solver/merge_splits.comp
  solver/prepare_contacts.comp
  solver/push_contacts.comp
  solver/record_reactions.comp
  solver/relax_contacts.comp
  solver/start_motions.comp)
list(TRANSFORM shaders PREPEND ${shader_folder}/)
cairn_embed_shaders(cairn_physics_vulkan SOURCES ${shaders} INCLUDE_DIRECTORIES ${shader_folder} src ../src)
