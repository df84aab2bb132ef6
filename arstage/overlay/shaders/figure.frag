#version 330

flat in vec3 colour;  // blue, green, red, as pictures are kept
in vec3 brightness;
out vec4 pixel;

void main() {
    pixel = vec4(colour * brightness, 1.0);
}
