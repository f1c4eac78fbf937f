#include "view.glsl"

in vec2 centre;
in float radius;
in float border;
in vec2 axis;
in vec4 form;
in vec4 fill;
in vec4 edge;

out vec2 local;
flat out vec4 sizes;  // half sides, corner and border, in pixels
flat out float triangles;
flat out vec4 fill_tint;
flat out vec4 edge_tint;

void main() {
    sizes = vec4(form.xyz * radius, border) * scale;
    triangles = form.w;
    float reach = triangles > 0.0 ? 2.0 * sizes.x : sizes.x;
    local = (2.0 * quad_corner() - 1.0) * (reach + 0.75);
    fill_tint = premultiplied(fill);
    edge_tint = border > 0.0 ? premultiplied(edge) : fill_tint;
    gl_Position = clip_position(centre * scale + local.x * axis + local.y * vec2(-axis.y, axis.x));
}
