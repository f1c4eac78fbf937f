// Shades the log-odds of two classes, or one neuron's value.
#include "field.glsl"

uniform vec4 colors[2];  // above zero, and below
uniform float level;     // the score at the threshold
uniform float reach;     // if above 0, the field is a neuron's value and this is full colour

void main() {
    float score = field_here().r;
    float lean = reach > 0.0 ? score / reach : lean_of(score);
    vec3 color = deepened(lean > 0.0 ? colors[0].rgb : colors[1].rgb, abs(lean));
    pixel = finished(color, contour(score - level, steepness(score), line_width * scale));
}
