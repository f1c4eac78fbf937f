// What the pictures of a field of scores share. Their lines are sharp whatever the field's size.
#include "picture.glsl"
#include "contour.glsl"
#include "forecast.glsl"

uniform sampler2D field;
flat in vec3 inks[10];
flat in vec4 ground;  // the colour of doubt, and the pixels in a unit
flat in vec4 line;
flat in vec4 marks;   // the line's width in pixels, and the level, reach and bands of shading.vert

vec4 field_here() {
    return texture(field, place.xy);
}

vec4 finished(vec3 color, float on_line) {
    return vec4(mix(color, line.rgb, on_line * line.a), 1.0) * coverage();
}
