#version 460

layout(location = 0) in vec2 clipPosition;
layout(location = 1) in vec2 vertexUv;
layout(location = 2) in vec4 vertexColor;

layout(location = 0) out vec2 uv;
layout(location = 1) out vec4 color;

void main() {
    uv = vertexUv;
    color = vertexColor;
    gl_Position = vec4(clipPosition, 0, 1);
}
