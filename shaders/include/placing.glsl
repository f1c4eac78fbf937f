// The vertex side of picture.glsl. Software GL reads a uniform again for every few pixels, and a
// flat input only once, so what a large picture needs is handed down from here.
#include "view.glsl"
uniform vec4 area;
uniform float rounding;
uniform float opacity;
uniform vec2 samples = vec2(0.0);  // if any, the outermost ones lie on the picture's edges
out vec4 place;
flat out vec4 outline;

void place_picture() {
    vec2 corner = quad_corner(), uv = vec2(corner.x, 1.0 - corner.y);
    vec2 texel = samples.x > 0.0 ? (uv * (samples - 1.0) + 0.5) / samples : uv;
    place = vec4(texel, (uv - 0.5) * area.zw);
    outline = vec4(0.5 * area.zw, rounding, opacity);
    gl_Position = clip_position(area.xy + corner * area.zw);
}
