// Shades a field of scores, and draws its boundary at full sharpness whatever the field's size.
#include "picture.glsl"
#include "contour.glsl"
#include "forecast.glsl"
uniform sampler2D field;
uniform vec2 samples;
uniform float level;       // the score at the threshold
uniform float reach;       // if above 0, the field is a neuron's value and this is full colour
uniform float strength;    // 0 is the bare map
uniform float line_width;
uniform vec4 line_color;

void main() {
    float score = texture(field, edge_to_edge(uv, samples)).r;
    float steep = steepness(score);
    vec3 color = lean_color(strength * (reach > 0.0 ? -score / reach : lean_of(score)));
    const float NINETY_PERCENT = 2.1972;
    float line = contour(score - level, steep, line_width * scale);
    line = max(line, 0.16 * contour(abs(score) - NINETY_PERCENT, steep, scale));
    color = mix(color, line_color.rgb, line * line_color.a * strength);
    pixel = vec4(color, 1.0) * coverage();
}
