#version 330

uniform sampler2D picture;

in vec2 in_picture;
out vec4 pixel;

void main() {
    pixel = texture(picture, in_picture);
}
