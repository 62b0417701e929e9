// What every pass starts with: the shared physics, the layouts and the shape of a dispatch.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require

#include "dialect.glsl"

#include "portable/algebra.inl"
#include "portable/constants.inl"
#include "portable/records.inl"
#include "portable/tolerances.inl"
#include "portable/combine.inl"
#include "portable/locks.inl"
#include "portable/bounds.inl"
#include "portable/materials.inl"
#include "portable/locked_turns.inl"
#include "portable/joint_rules.inl"
#include "portable/particle_terms.inl"
#include "portable/patch.inl"
#include "portable/integration.inl"
#include "portable/loads.inl"

#include "layouts.inl"

layout(local_size_x = kGroupSize) in;

#define CAIRN_POINTER_TO layout(buffer_reference, scalar, buffer_reference_align = 4)

// A long dispatch is folded into rows, so its last few groups may have nothing to do.
uint GroupIndex() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
