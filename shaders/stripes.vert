// Patches that cover only the part of a map with something to show.
#include "view.glsl"
in vec2 corner;
in vec2 size;
in vec4 source;  // its corner and size on the texture
uniform vec4 stripe_color;
uniform vec4 line_color;
uniform vec4 doubt_color;
uniform float spacing;
out vec4 place;  // on the texture, and in pixels
flat out vec4 stripe;  // with the pixels between two
flat out vec4 line;    // with its width in pixels
flat out vec3 doubt;

void main() {
    place = vec4(source.xy + quad_corner() * source.zw, (corner + quad_corner() * size) * scale);
    stripe = vec4(stripe_color.rgb, spacing * scale);
    line = vec4(line_color.rgb, 2.2 * scale);
    doubt = doubt_color.rgb;
    gl_Position = clip_position(place.zw);
}
