#version 460
#extension GL_GOOGLE_include_directive : require
#include "instance.glsl"

layout(location = 4) in vec3 vertexNormal;
layout(location = 5) in vec4 instanceColor;

layout(location = 0) out vec3 position;
layout(location = 1) out vec3 normal;
layout(location = 2) out vec3 localPosition;
layout(location = 3) flat out vec3 halfExtents;
layout(location = 4) flat out vec3 albedo;

void main() {
    Pose pose = InstancePose();
    position = WorldPosition(pose);
    normal = Rotate(pose.rotation, normalize(vertexNormal / instanceScale));
    localPosition = instanceScale * vertexPosition;
    halfExtents = instanceScale;
    albedo = pow(instanceColor.rgb, vec3(kGamma));
    gl_Position = frame.worldToClip[kCameraView] * vec4(position, 1);
}
