#version 330
#include "camera.glsl"

in vec3 position;

const float NEARER = 0.25;  // metres toward the eye, so that sinking into a cushion does not count as being hidden

void main() {
    gl_Position = to_clip(position + NEARER * normalize(eye.xyz - position));
}
