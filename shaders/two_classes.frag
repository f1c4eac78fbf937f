// Shades the log-odds of two classes, or one neuron's value. The first ink is for values above zero.
#include "field.glsl"

void main() {
    float level = marks.y;  // the score at the threshold
    float reach = marks.z;  // if above 0, the field is a neuron's value and this is full colour
    float score = field_here().r;
    float lean = reach > 0.0 ? score / reach : lean_of(score);
    vec3 color = deepened(ground.rgb, lean > 0.0 ? inks[0] : inks[1], abs(lean));
    pixel = finished(color, contour(score - level, steepness(score), marks.x));
}
