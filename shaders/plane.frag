// An airliner from above, with an edge that keeps it clear of whatever it flies over.
in vec2 local;
flat in vec2 form;  // pixels in a wing, and the bank
flat in vec4 fill_tint;
flat in vec4 edge_tint;
out vec4 pixel;

const float EDGE = 0.07, BODY = 0.14;

// How far outside a swept wing, given its edges' places at the root and their sweeps.
float wing(vec2 p, vec2 root, vec2 sweep, float tip) {
    vec2 beyond = (vec2(p.x - root.x, root.y - p.x) + vec2(1.0, -1.0) * sweep * p.y) * inversesqrt(1.0 + sweep * sweep);
    return max(max(beyond.x, beyond.y), p.y - tip);
}

void main() {
    float dip = form.y * sign(local.y);  // the lower wing looks shorter, and darker
    vec2 p = vec2(local.x, abs(local.y) / (1.0 - 0.3 * abs(form.y) - 0.14 * dip));
    float wings = min(wing(p, vec2(0.36, -0.14), vec2(0.66, 0.34), 1.0), wing(p, vec2(-0.6, -0.88), vec2(0.75, 0.35), 0.42));
    float body = length(vec2(max(abs(local.x) - 0.85, 0.0), local.y)) - BODY * min(1.0, 1.45 + local.x);
    float outside = min(wings, body) * form.x;
    vec4 fill = mix(fill_tint, edge_tint, body > 0.0 ? 0.35 * max(dip, 0.0) : 0.0);
    pixel = mix(fill, edge_tint, clamp(0.5 + outside, 0.0, 1.0)) * clamp(0.5 + EDGE * form.x - outside, 0.0, 1.0);
}
