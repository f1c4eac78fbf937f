// Shades a standardised number in bands, with a line between each and the next.
#include "field.glsl"

void main() {
    float reach = marks.z, bands = marks.w;  // the ramp ends at `reach` to each side of zero
    float level = (0.5 + 0.5 * field_here().r / reach) * bands;
    float along = 4.0 * (clamp(stepped(level), 0.0, bands - 1.0) + 0.5) / bands;
    vec3 color = inks[0];
    for (int stop = 1; stop < 5; stop++) {
        color = mix(color, inks[stop], clamp(along - float(stop - 1), 0.0, 1.0));
    }
    float edge = clamp(floor(level + 0.5), 1.0, bands - 1.0);
    pixel = finished(color, 0.25 * contour(level - edge, steepness(level), ground.w));
}
