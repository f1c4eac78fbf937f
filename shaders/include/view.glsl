// From pixels, counted from the top left of the screen, to the target being drawn.
uniform vec4 view;    // the target's origin and size, in pixels
uniform float scale;  // pixels per unit

vec4 clip_position(vec2 pixel) {
    vec2 share = (pixel - view.xy) / view.zw;
    return vec4(2.0 * share.x - 1.0, 1.0 - 2.0 * share.y, 0.0, 1.0);
}

vec2 quad_corner() {
    return vec2(gl_VertexID & 1, gl_VertexID >> 1);
}

vec4 premultiplied(vec4 color) {
    return vec4(color.rgb * color.a, color.a);
}
