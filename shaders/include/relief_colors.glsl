// The vertex side of relief.glsl.
uniform vec4 low_color;
uniform vec4 middle_color;
uniform vec4 high_color;
flat out vec3 low;
flat out vec3 middle;
flat out vec3 high;
flat out float hairline;

void hand_down_colors() {
    low = low_color.rgb;
    middle = middle_color.rgb;
    high = high_color.rgb;
    hairline = scale;
}
