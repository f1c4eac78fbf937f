#include "view.glsl"
in vec2 corner;
in vec2 size;
in vec4 source;  // its corner and size on the texture
out vec2 texel;

void main() {
    texel = source.xy + quad_corner() * source.zw;
    gl_Position = clip_position((corner + quad_corner() * size) * scale);
}
