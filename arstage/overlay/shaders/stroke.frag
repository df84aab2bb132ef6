#version 330

noperspective in vec2 place;
flat in vec4 shape;
in vec4 colour;
out vec4 pixel;

// A line with round ends and a faint dark rim, so that it shows on a floor of any colour.
void main() {
    vec2 offset = vec2(place.x - clamp(place.x, 0.0, shape.x), place.y) + 1e-4;
    float outside = length(offset) * (1.0 - 1.0 / length(offset / shape.zy));
    float line = clamp(0.5 - outside, 0.0, 1.0), rim = 0.4 * clamp(1.0 - outside / 1.8, 0.0, 1.0);
    pixel = vec4(colour.rgb * line, mix(rim, 1.0, line)) * colour.a * shape.w;
}
