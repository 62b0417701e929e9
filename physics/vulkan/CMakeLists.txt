cairn_add_library(physics_vulkan STATIC
  src/contact_transfer.cpp
  src/context.cpp
  src/morton_grid.cpp
  src/step_commands.cpp
  src/step_memory.cpp
  src/step_plan.cpp
  src/vulkan_backend.cpp
  src/vulkan_stepper.cpp)
target_include_directories(cairn_physics_vulkan PRIVATE src ../src)
target_link_libraries(cairn_physics_vulkan PUBLIC cairn::physics PRIVATE cairn::gpu)

set(shader_folder ${PROJECT_SOURCE_DIR}/shaders/physics)
set(shaders
  bodies/apply_edits.comp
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
  contacts/count_events.comp
  contacts/list_old_contacts.comp
  contacts/smooth_seams.comp
  contacts/update_manifolds.comp
  contacts/write_events.comp
  islands/join_islands.comp
  islands/judge_bodies.comp
  islands/survey_bodies.comp
  islands/survey_contacts.comp
  parallel/count_digits.comp
  parallel/move_by_digit.comp
  parallel/scan_tiles.comp
  parallel/sum_tiles.comp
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
