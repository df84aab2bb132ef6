#version 330

out vec4 pixel;

void main() {
    pixel = vec4(1.0);
}
