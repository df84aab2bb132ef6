#version 330
#include "camera.glsl"
#include "light.glsl"

in vec3 position;
in vec3 normal;
in vec3 srgb;

out vec3 colour;

void main() {
    gl_Position = to_clip(position);
    vec3 toward_eye = normalize(eye.xyz - position);
    colour = srgb.bgr * light_on(dot(normal, toward_eye) < 0.0 ? -normal : normal, toward_eye);
}
