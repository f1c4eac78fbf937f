// A forecast in the game. Air past the divert line is striped: the surer the net, the wider.
// A net draws smooth shapes, and filled with brown or peach they look like parts of a body.
#include "picture.glsl"
#include "contour.glsl"
#include "forecast.glsl"
#include "hatch.glsl"
uniform sampler2D field;
uniform vec2 samples;
uniform float level;     // the score on the divert line
uniform float strength;  // 0 is the bare map
uniform float spacing;
uniform vec4 line_color;

const float WIDEST_SHARE = 0.24;
const float LINE_WIDTH = 2.6;

void main() {
    float score = texture(field, edge_to_edge(uv, samples)).r;
    float lean = strength * lean_of(score), chance = 0.5 + 0.5 * lean;
    float share = score > level ? strength * chance * WIDEST_SHARE : 0.0;
    vec3 color = mix(lean_color(min(lean, 0.0)), orange_color.rgb, hatch(uv * area.zw, spacing * scale, share));
    color = mix(color, line_color.rgb, strength * contour(score - level, steepness(score), LINE_WIDTH * scale));
    pixel = vec4(color, 1.0) * coverage();
}
