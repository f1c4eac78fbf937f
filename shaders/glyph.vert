#include "view.glsl"
in vec2 corner;
in vec2 size;
in vec2 source;
in vec4 color;
out vec2 texel;
flat out vec4 tint;
uniform sampler2D atlas;

void main() {
    vec2 offset = quad_corner() * size;
    texel = (source + offset) / vec2(textureSize(atlas, 0));
    tint = premultiplied(color);
    gl_Position = clip_position(corner + offset);
}
