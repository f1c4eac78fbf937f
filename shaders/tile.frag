// A small map of one value, cut from a sheet of them. Blue is positive.
#include "box.glsl"
#include "forecast.glsl"
in vec2 texel;
in vec2 local;
flat in float half_side;
out vec4 pixel;
uniform sampler2D tiles;
uniform float opacity;

void main() {
    float outside = box_distance(local, vec2(half_side - 0.5), 0.26 * half_side);
    pixel = vec4(lean_color(-texture(tiles, texel).r), 1.0) * opacity * clamp(0.5 - outside, 0.0, 1.0);
}
