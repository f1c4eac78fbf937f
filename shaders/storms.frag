// The true sky over a map, under the outline of a forecast.
#include "picture.glsl"
#include "contour.glsl"
#include "radar.glsl"
uniform sampler2D sky;  // its severity, and the forecast, which is above 0 where it says rough
uniform vec4 line_color;
uniform vec4 ink_color;
uniform float scale;

void main() {
    vec2 value = texture(sky, place.xy).rg;
    pixel = radar_over(vec4(0.0), value.r, 1.0 / max(steepness(value.r), 1e-9));
    float steep = steepness(value.g);
    pixel = mix(pixel, ink_color, contour(value.g, steep, 4.6 * scale));
    pixel = mix(pixel, line_color, contour(value.g, steep, 2.4 * scale)) * coverage();
}
