// Every record of the device's memory, after the shared code whose types they hold.

// clang-format off
#include "portable/contact_constraint.inl"
#include "portable/contact_solver.inl"
#include "portable/impact.inl"
#include "portable/landing.inl"
#include "portable/contact_locks.inl"
#include "portable/rolling.inl"
#include "portable/joint_geometry.inl"
#include "portable/joint_rows.inl"
#include "portable/particle_contact.inl"
#include "portable/particle_springs.inl"

#include "piece_layout.inl"
#include "joint_layout.inl"
#include "particle_layout.inl"
#include "layout.inl"
// clang-format on
