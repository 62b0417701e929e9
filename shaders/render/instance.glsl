// Places a vertex of an instanced mesh.
layout(location = 0) in vec3 vertexPosition;
layout(location = 1) in vec4 instanceRotation;
layout(location = 2) in vec3 instancePosition;
layout(location = 3) in vec3 instanceScale;

// The passes that draw depth alone must agree to the bit with the one that shades.
invariant gl_Position;

vec3 Rotate(vec4 q, vec3 v) { return v + 2 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }

vec3 WorldPosition() { return instancePosition + Rotate(instanceRotation, instanceScale * vertexPosition); }
