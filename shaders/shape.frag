#include "box.glsl"
in vec2 local;
flat in vec4 form;  // half size, corner radius, border
flat in vec4 fill_tint;
flat in vec4 edge_tint;
out vec4 pixel;

void main() {
    float outside = box_distance(local, form.xy, form.z);
    float in_border = clamp(0.5 + outside + form.w, 0.0, 1.0);
    pixel = mix(fill_tint, edge_tint, in_border) * clamp(0.5 - outside, 0.0, 1.0);
}
