#include "view.glsl"
uniform vec4 area;
out vec2 uv;

void main() {
    vec2 corner = quad_corner();
    uv = vec2(corner.x, 1.0 - corner.y);
    gl_Position = clip_position(area.xy + corner * area.zw);
}
