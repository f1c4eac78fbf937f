#include "view.glsl"
in vec2 place;
in float value;
out float score;

void main() {
    score = value;
    gl_Position = clip_position(place * scale);
}
