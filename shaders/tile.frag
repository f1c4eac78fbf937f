// A small map of one value from −1 to 1, cut from a sheet of them.
#include "box.glsl"

flat in vec3 above;
flat in vec3 below;
flat in vec4 zero;
in vec2 texel;
in vec2 local;
flat in float half_side;
out vec4 pixel;
uniform sampler2D tiles;

void main() {
    float outside = box_distance(local, vec2(half_side - 0.5), 0.26 * half_side);
    float value = texture(tiles, texel).r, depth = min(abs(value), 1.0);
    vec3 color = mix(zero.rgb, value > 0.0 ? above : below, depth * (1.6 - 0.6 * depth));
    pixel = vec4(color, 1.0) * zero.a * clamp(0.5 - outside, 0.0, 1.0);
}
