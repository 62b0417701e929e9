#version 460
#extension GL_EXT_buffer_reference : require
#extension GL_EXT_scalar_block_layout : require

// Reads vectors through an address and writes them, scaled, through a descriptor.
layout(local_size_x_id = 0) in;

layout(buffer_reference, scalar, buffer_reference_align = 4) readonly buffer Vectors { vec3 items[]; };
layout(push_constant, scalar) uniform Constants {
    Vectors source;
    float factor;
    uint count;
};
layout(binding = 0, scalar) writeonly buffer Results { vec3 results[]; };

void main() {
    const uint i = gl_GlobalInvocationID.x;
    if (i < count) results[i] = factor * source.items[i];
}
