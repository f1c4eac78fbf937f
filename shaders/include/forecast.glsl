// Colour from −1 (surely ok) to 1 (surely rough). Depth shows confidence.
uniform vec4 ok_color;
uniform vec4 rough_color;
uniform vec4 unsure_color;

vec3 lean_color(float lean) {
    float depth = min(abs(lean), 1.0);
    return mix(unsure_color.rgb, lean > 0.0 ? rough_color.rgb : ok_color.rgb, depth * (1.6 - 0.6 * depth));
}

// 2·P(rough) − 1. Clamped, because some drivers overflow to NaN.
float lean_of(float score) {
    return 2.0 / (1.0 + exp(clamp(-score, -30.0, 30.0))) - 1.0;
}
