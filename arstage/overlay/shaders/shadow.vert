#version 330
#include "camera.glsl"

in vec2 corner;  // of the square from -1 to 1
in vec4 centre_darkness;
in vec4 axes;    // the blob's two half axes on the floor

out vec2 offset;
flat out float darkness;

void main() {
    offset = corner;
    darkness = centre_darkness.w;
    gl_Position = to_clip(centre_darkness.xyz + vec3(corner.x * axes.xy + corner.y * axes.zw, 0.0));
}
