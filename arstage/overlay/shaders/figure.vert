#version 330
#include "camera.glsl"

in vec3 position;  // on the stage: skins are posed and lit before they get here
in vec4 paint;     // blue, green, red, and the shade of a fold or hollow
in vec3 light;     // linear

uniform float blackest;  // the share of light that even a black costume reflects

flat out vec3 colour;
out vec3 brightness;

void main() {
    gl_Position = to_clip(position);
    colour = sqrt(mix(paint.rgb * paint.rgb, vec3(1.0), blackest));
    // The square root stands in for the sRGB curve. Past full light, more gains less.
    vec3 factor = sqrt(light);
    brightness = paint.a * min(factor, 0.5 + 0.5 * factor);
}
