#include "view.glsl"
in vec2 centre;
in vec2 half_size;
in vec2 axis;
in float radius;
in float border;
in vec4 fill;
in vec4 edge;
out vec2 local;
flat out vec4 form;
flat out vec4 fill_tint;
flat out vec4 edge_tint;

void main() {
    form = vec4(half_size, radius, border) * scale;
    local = (2.0 * quad_corner() - 1.0) * (form.xy + 0.75);
    fill_tint = premultiplied(fill);
    edge_tint = border > 0.0 ? premultiplied(edge) : fill_tint;
    gl_Position = clip_position(centre * scale + local.x * axis + local.y * vec2(-axis.y, axis.x));
}
