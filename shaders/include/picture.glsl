// What every picture shares: its place, and rounded corners.
#include "box.glsl"

in vec4 place;         // on its texture; then in pixels from its middle, rightwards and upwards
flat in vec4 outline;  // half its size, its corners' radius and its opacity
out vec4 pixel;

float coverage() {
    return outline.w * clamp(0.5 - box_distance(place.zw, outline.xy, outline.z), 0.0, 1.0);
}
