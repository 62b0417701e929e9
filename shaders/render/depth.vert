#version 460
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(push_constant) uniform Constants { uint view; };

void main() { gl_Position = frame.worldToClip[view] * vec4(WorldPosition(InstancePose()), 1); }
