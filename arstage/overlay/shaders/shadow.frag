#version 330

in vec2 offset;
flat in float darkness;
out vec4 pixel;

void main() {
    float falloff = max(1.0 - dot(offset, offset), 0.0);
    pixel = vec4(0.0, 0.0, 0.0, darkness * falloff * falloff);
}
