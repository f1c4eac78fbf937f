// What the pictures of a field of scores share. Their lines are sharp whatever the field's size.
#include "picture.glsl"
#include "contour.glsl"
#include "forecast.glsl"

uniform sampler2D field;
uniform vec2 samples;
uniform float strength;  // 0 is the bare map
uniform float line_width;
uniform vec4 line_color;

vec4 field_here() {
    return texture(field, edge_to_edge(uv, samples));
}

vec4 finished(vec3 color, float line) {
    color = mix(color, line_color.rgb, line * line_color.a);
    return vec4(mix(unsure_color.rgb, color, strength), 1.0) * coverage();
}
