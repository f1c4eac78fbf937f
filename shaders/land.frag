// Land and sea from a field of heights, with a coast at 0 and faint lines of depth.
#include "picture.glsl"
#include "contour.glsl"
uniform sampler2D heights;
uniform vec4 sea_color;
uniform vec4 land_color;
uniform vec4 coast_color;
uniform float scale;

const float DEPTH_LINES = 4.0;

void main() {
    float height = texture(heights, place.xy).r, steep = steepness(height);
    vec3 color = mix(sea_color.rgb, land_color.rgb, clamp(0.5 + height / max(steep, 1e-9), 0.0, 1.0));
    float level = height * DEPTH_LINES;
    float line = contour(fract(level + 0.5) - 0.5, steep * DEPTH_LINES, 1.2 * scale);
    float strength = abs(level) < 0.5 ? 0.7 : level < 0.0 && level > -2.5 ? 0.16 : 0.0;
    pixel = vec4(mix(color, coast_color.rgb, line * strength), 1.0) * coverage();
}
