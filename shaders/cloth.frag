// The map as a layer has warped it, shaded by the forecast. It is sheer, so folds show.
#include "contour.glsl"

in float score;
in vec3 shade;
out vec4 pixel;

uniform float level;
uniform float line_width;
uniform vec4 line_color;

void main() {
    float line = contour(score - level, steepness(score), line_width);
    pixel = mix(vec4(shade, 1.0) * 0.72, line_color, line);
}
