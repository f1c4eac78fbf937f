#include "hatch.glsl"
in vec4 place;
flat in vec4 stripe;
out vec4 pixel;

// Bold where `rough` is 1. Elsewhere they are faint, and as strong as `closed`.
vec4 striped(float rough, float closed) {
    float stripes = hatch(vec2(place.z, -place.w), stripe.w, mix(0.13, 0.2, rough));
    return vec4(stripe.rgb, 1.0) * mix(closed * (0.03 + 0.33 * stripes), 0.1 + 0.66 * stripes, rough);
}
