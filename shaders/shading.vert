// Hands a field's colours down to include/field.glsl.
#include "placing.glsl"
uniform vec4 colors[10];
uniform vec4 unsure_color;
uniform vec4 line_color;
uniform float strength;  // 0 is the bare map
uniform float line_width;
uniform float level;
uniform float reach;
uniform float bands;
flat out vec3 inks[10];
flat out vec4 ground;
flat out vec4 line;
flat out vec4 marks;

void main() {
    place_picture();
    for (int n = 0; n < 10; n++) inks[n] = mix(unsure_color.rgb, colors[n].rgb, strength);
    ground = vec4(unsure_color.rgb, scale);
    line = vec4(mix(unsure_color.rgb, line_color.rgb, strength), line_color.a);
    marks = vec4(line_width * scale, level, reach, bands);
}
