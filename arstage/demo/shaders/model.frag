#version 330

uniform sampler2D atlas;  // paint and light, baked together

in vec2 in_atlas;
out vec4 pixel;

void main() {
    pixel = texture(atlas, in_atlas);
}
