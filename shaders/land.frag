// Land and sea from a field of heights, with a coast at 0 and a faint line of depth.
#include "picture.glsl"
#include "contour.glsl"
uniform sampler2D heights;
uniform vec4 sea_color;
uniform vec4 land_color;
uniform vec4 coast_color;
uniform float depth;  // of the one faint line
uniform float scale;

void main() {
    float height = texture(heights, place.xy).r, steep = steepness(height);
    vec3 color = mix(sea_color.rgb, land_color.rgb, clamp(0.5 + height / max(steep, 1e-9), 0.0, 1.0));
    float line = 0.7 * contour(height, steep, 1.2 * scale) + 0.18 * contour(height - depth, steep, 1.2 * scale);
    pixel = vec4(mix(color, coast_color.rgb, line), 1.0) * coverage();
}
