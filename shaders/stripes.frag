// A forecast over a map: bold stripes where the net expects rough air, faint ones where caution
// keeps planes out as well, and dots where two nets disagree.
#include "contour.glsl"
#include "stripes.glsl"
flat in vec4 line;
flat in vec3 doubt;
uniform sampler2D field;  // above 0 where it is rough, closed and in doubt

void main() {
    vec3 value = texture(field, place.xy).rgb;
    float steep = steepness(value.r);
    float rough = clamp(0.5 + value.r / max(steep, 1e-9), 0.0, 1.0);
    pixel = striped(rough, clamp(0.5 + value.g / max(fwidth(value.g), 1e-9), 0.0, 1.0));
    float dots = clamp(0.5 + line.w - stripe.w * length(fract(place.zw / stripe.w) - 0.5), 0.0, 1.0);
    pixel = mix(pixel, vec4(doubt, 1.0), dots * clamp(8.0 * value.b, 0.0, 0.7));
    pixel = mix(pixel, vec4(line.rgb, 1.0), contour(value.r, steep, line.w));
}
