// Shades a standardised number in bands, with a line between each and the next.
#include "field.glsl"

uniform vec4 colors[5];
uniform float reach;  // the ramp ends this far to each side of zero
uniform float bands;

void main() {
    float level = (0.5 + 0.5 * field_here().r / reach) * bands;
    float along = 4.0 * (clamp(stepped(level), 0.0, bands - 1.0) + 0.5) / bands;
    vec3 color = colors[0].rgb;
    for (int stop = 1; stop < 5; stop++) {
        color = mix(color, colors[stop].rgb, clamp(along - float(stop - 1), 0.0, 1.0));
    }
    float edge = clamp(floor(level + 0.5), 1.0, bands - 1.0);
    pixel = finished(color, 0.25 * contour(level - edge, steepness(level), scale));
}
