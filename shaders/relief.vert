#include "placing.glsl"
#include "relief_colors.glsl"

void main() {
    place_picture();
    hand_down_colors();
}
