#version 330

in vec2 corner;  // (0, 0) is the picture's top left
out vec2 in_picture;

void main() {
    in_picture = corner;
    gl_Position = vec4(2.0 * corner.x - 1.0, 1.0 - 2.0 * corner.y, 0.0, 1.0);
}
