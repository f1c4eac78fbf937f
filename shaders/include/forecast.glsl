// Colour from −1 (blue, surely negative) to 1 (orange, surely positive). Depth shows confidence.
uniform vec4 blue_color;
uniform vec4 orange_color;
uniform vec4 unsure_color;

vec3 lean_color(float lean) {
    float depth = min(abs(lean), 1.0);
    return mix(unsure_color.rgb, lean > 0.0 ? orange_color.rgb : blue_color.rgb, depth * (1.6 - 0.6 * depth));
}

// 2·P(positive) − 1. Clamped, because some drivers overflow to NaN.
float lean_of(float score) {
    return 2.0 / (1.0 + exp(clamp(-score, -30.0, 30.0))) - 1.0;
}
