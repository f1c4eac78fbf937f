// The colour of the loss landscape at a height from 0 to 1: dark is low.
#include "contour.glsl"
uniform vec4 low_color;
uniform vec4 middle_color;
uniform vec4 high_color;
const float CONTOURS = 12.0;

vec3 height_color(float height) {
    vec3 lower = mix(low_color.rgb, middle_color.rgb, min(2.0 * height, 1.0));
    return mix(lower, high_color.rgb, max(2.0 * height - 1.0, 0.0));
}

vec3 with_contours(vec3 color, float height, float width) {
    float level = height * CONTOURS;
    float line = contour(fract(level + 0.5) - 0.5, steepness(level), width);
    return mix(color, height > 0.55 ? low_color.rgb : high_color.rgb, 0.3 * line);
}
