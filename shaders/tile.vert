#include "view.glsl"
in vec2 corner;
in float side;
in vec2 source;  // the tile's column and row on its sheet
in vec4 high;    // the colour of 1
out vec2 texel;
flat out vec3 above;
flat out vec3 below;
flat out vec4 zero;  // with the opacity
out vec2 local;
flat out float half_side;
uniform sampler2D tiles;
uniform float opacity;
uniform vec4 low_color;
uniform vec4 zero_color;
uniform float samples;  // along one side of a tile

void main() {
    vec2 share = quad_corner();
    above = high.rgb;
    below = low_color.rgb;
    zero = vec4(zero_color.rgb, opacity);
    half_side = 0.5 * side * scale;
    local = (2.0 * share - 1.0) * half_side;
    texel = source * samples + 0.5 + vec2(share.x, 1.0 - share.y) * (samples - 1.0);
    texel /= vec2(textureSize(tiles, 0));
    gl_Position = clip_position((corner + share * side) * scale);
}
