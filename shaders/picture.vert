#include "placing.glsl"

void main() {
    place_picture();
}
