#version 330
#include "camera.glsl"

uniform vec2 half_size;  // of the rectangle being drawn, in pixels

in vec3 start;
in vec3 end;
in vec2 corner;  // 0 at the start or 1 at the end, and -1 or 1 across
in vec4 paint;   // blue, green, red, opacity
in float width;  // metres, on the floor

noperspective out vec2 place;  // pixels along from the start, and across
flat out vec4 shape;           // in pixels its length, half its width and its ends' reach; and its faintness if thinner
out vec4 colour;

const float THINNEST = 0.7, MARGIN = 2.0;  // pixels, from the middle
const float NEARER = 0.12;                 // metres toward the eye, or a platform would cut into its own marks

vec2 to_pixel(vec3 point) {
    vec4 clip = to_clip(point);
    return clip.xy / clip.w * half_size;
}

void main() {
    vec2 from = to_pixel(start), run = to_pixel(end) - from;
    vec2 along = normalize(run + 1e-6), across = vec2(-along.y, along.x);
    vec3 side = vec3(normalize(vec2(start.y - end.y, end.x - start.x) + 1e-9) * width / 2.0, 0.0);
    vec2 beside = to_pixel(start + side) - from, beyond = to_pixel(start + vec3(side.y, -side.x, 0.0)) - from;
    float radius = abs(dot(beside, across));
    // An end is foreshortened like the floor. The short way is enough to close a bend, and never bulges.
    shape = vec4(length(run), max(vec2(radius, min(length(beyond), radius)), THINNEST), sqrt(min(radius / THINNEST, 1.0)));
    place = vec2(mix(-shape.z - MARGIN, shape.x + shape.z + MARGIN, corner.x), corner.y * (shape.y + MARGIN));
    vec3 point = mix(start, end, corner.x);
    vec4 depth = to_clip(point + NEARER * normalize(eye.xyz - point));
    gl_Position = vec4((from + place.x * along + place.y * across) / half_size, depth.z / depth.w, 1.0);
    colour = paint;
}
