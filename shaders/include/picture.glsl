// What every picture shares: its place, and rounded corners.
#include "box.glsl"

in vec2 uv;  // 0 to 1, from the bottom left
out vec4 pixel;
uniform vec4 area;
uniform float rounding;
uniform float opacity;
uniform float scale;

float coverage() {
    vec2 half_size = 0.5 * area.zw;
    return opacity * clamp(0.5 - box_distance(uv * area.zw - half_size, half_size, rounding), 0.0, 1.0);
}

// Where to read a texture whose outermost samples lie on the picture's edges.
vec2 edge_to_edge(vec2 at, vec2 samples) {
    return (at * (samples - 1.0) + 0.5) / samples;
}
