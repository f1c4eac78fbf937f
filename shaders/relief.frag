// The loss landscape from above.
#include "picture.glsl"
#include "relief.glsl"
uniform sampler2D heights;
uniform vec2 samples;

void main() {
    float height = texture(heights, edge_to_edge(uv, samples)).r;
    pixel = vec4(with_contours(height_color(height), height, scale), 1.0) * coverage();
}
