#include "view.glsl"
in vec2 centre;
in float span;     // the length of a wing
in float heading;  // anticlockwise from east
in float bank;     // above 0 is to the left
in vec4 fill;
in vec4 edge;
out vec2 local;    // forward and left, in wings
flat out vec2 form;
flat out vec4 fill_tint;
flat out vec4 edge_tint;

void main() {
    local = 1.2 * (2.0 * quad_corner() - 1.0);
    form = vec2(span * scale, bank);
    fill_tint = premultiplied(fill);
    edge_tint = premultiplied(edge);
    vec2 forward = vec2(cos(heading), -sin(heading)), left = vec2(forward.y, -forward.x);
    gl_Position = clip_position((centre + span * (local.x * forward + local.y * left)) * scale);
}
