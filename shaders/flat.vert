#include "view.glsl"
in vec2 corner;
in vec2 size;
in vec4 color;
flat out vec4 tint;

void main() {
    tint = color;
    gl_Position = clip_position(corner + quad_corner() * size);
}
