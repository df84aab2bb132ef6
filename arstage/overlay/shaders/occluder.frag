#version 330

out vec4 pixel;

// Clear, but with a depth: where the set is nearer than a figure, the camera's picture shows.
void main() {
    pixel = vec4(0.0);
}
