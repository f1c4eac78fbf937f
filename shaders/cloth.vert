#include "view.glsl"
in vec2 place;
in float value;
in vec3 color;
out float score;
out vec3 shade;

void main() {
    score = value;
    shade = color;
    gl_Position = clip_position(place * scale);
}
