// The colour of the loss landscape at a height from 0 to 1: dark is low.
#include "contour.glsl"
flat in vec3 low;
flat in vec3 middle;
flat in vec3 high;
flat in float hairline;  // in pixels
const float CONTOURS = 12.0;

vec3 height_color(float height) {
    return mix(mix(low, middle, min(2.0 * height, 1.0)), high, max(2.0 * height - 1.0, 0.0));
}

vec3 with_contours(vec3 color, float height) {
    float level = height * CONTOURS;
    float line = contour(fract(level + 0.5) - 0.5, steepness(level), hairline);
    return mix(color, height > 0.55 ? low : high, 0.3 * line);
}
