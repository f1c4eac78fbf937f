// A data point: two crossed boxes, a triangle, or a star of two triangles.
#include "box.glsl"

in vec2 local;
flat in vec4 sizes;
flat in float triangles;
flat in vec4 fill_tint;
flat in vec4 edge_tint;
out vec4 pixel;

void main() {
    vec2 p = abs(local);
    float boxes = box_distance(vec2(max(p.x, p.y), min(p.x, p.y)), sizes.xy, sizes.z);
    float down = triangles > 1.5 ? p.y : local.y;
    float triangle = max(0.8660254 * p.x - 0.5 * down, down) - sizes.x;
    float outside = triangles > 0.5 ? triangle : boxes;
    float in_border = clamp(0.5 + outside + sizes.w, 0.0, 1.0);
    pixel = mix(fill_tint, edge_tint, in_border) * clamp(0.5 - outside, 0.0, 1.0);
}
