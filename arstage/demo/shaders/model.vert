#version 330
#include "camera.glsl"

in vec3 position;
in vec2 texel;

out vec2 in_atlas;

void main() {
    gl_Position = to_clip(position);
    in_atlas = texel;
}
