// A forecast over a map: bold stripes where the net expects rough air, faint ones where caution
// keeps planes out as well, and dots where two nets disagree.
#include "contour.glsl"
#include "hatch.glsl"
in vec4 place;
flat in vec4 stripe;
flat in vec4 line;
flat in vec3 doubt;
out vec4 pixel;
uniform sampler2D field;  // above 0 where it is rough, closed and in doubt

void main() {
    vec3 value = texture(field, place.xy).rgb;
    float steep = steepness(value.r);
    float rough = clamp(0.5 + value.r / max(steep, 1e-9), 0.0, 1.0);
    float closed = clamp(6.0 * value.g, 0.0, 1.0);
    float stripes = hatch(vec2(place.z, -place.w), stripe.w, mix(0.13, 0.22, rough));
    pixel = vec4(stripe.rgb, 1.0) * mix(closed * (0.04 + 0.36 * stripes), 0.13 + 0.72 * stripes, rough);
    float dots = clamp(0.5 + line.w - stripe.w * length(fract(place.zw / stripe.w) - 0.5), 0.0, 1.0);
    pixel = mix(pixel, vec4(doubt, 1.0), dots * clamp(8.0 * value.b, 0.0, 0.8));
    pixel = mix(pixel, vec4(line.rgb, 1.0), contour(value.r, steep, line.w));
}
