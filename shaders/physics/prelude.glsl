// What every pass starts with: the shared physics, the layouts and the shape of a dispatch.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_control_flow_attributes : require
#extension GL_EXT_scalar_block_layout : require

#include "dialect.glsl"

#include "portable/algebra.inl"
#include "portable/constants.inl"
#include "portable/records.inl"
#include "portable/tolerances.inl"
#include "portable/bounds.inl"
#include "portable/contact_constraint.inl"

#include "layout.inl"

layout(local_size_x = kGroupSize) in;

#define CAIRN_DECLARE_POINTER(Name, Type) \
    layout(buffer_reference, scalar, buffer_reference_align = 4) buffer Name { Type at[]; }

// A long dispatch is folded into rows, so its last few groups may have nothing to do.
uint GroupIndex() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }
