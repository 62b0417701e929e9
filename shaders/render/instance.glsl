// Places a vertex of an instanced mesh.
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_buffer_reference_uvec2 : require
#extension GL_EXT_scalar_block_layout : require

#include "frame.glsl"

layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec4 instanceRotation;
layout(location = 2) in vec3 instancePosition;
layout(location = 3) in vec3 instanceScale;
layout(location = 6) in uint instanceAnchor;

struct Pose {
    vec3 position;
    vec4 rotation;
};

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Anchors { Pose at[][2]; };

// The passes that draw depth alone must agree to the bit with the one that shades.
invariant gl_Position;

vec3 Rotate(vec4 q, vec3 v) { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

Pose InstancePose() {
    if (instanceAnchor == ~0u || frame.anchors == uvec2(0)) return Pose(instancePosition, instanceRotation);
    Pose from = Anchors(frame.anchors).at[instanceAnchor][0];
    Pose to = Anchors(frame.anchors).at[instanceAnchor][1];
    vec4 q = normalize(
        mix(dot(from.rotation, to.rotation) < 0 ? -from.rotation : from.rotation, to.rotation, frame.anchorBlend));
    vec4 r = instanceRotation;
    return Pose(mix(from.position, to.position, frame.anchorBlend) + Rotate(q, instancePosition),
                vec4(q.w * r.xyz + r.w * q.xyz + cross(q.xyz, r.xyz), q.w * r.w - dot(q.xyz, r.xyz)));
}

vec3 WorldPosition(Pose pose) { return pose.position + Rotate(pose.rotation, instanceScale * vertexPosition); }
