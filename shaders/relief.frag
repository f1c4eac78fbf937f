// The loss landscape from above.
#include "picture.glsl"
#include "relief.glsl"
uniform sampler2D heights;

void main() {
    float height = texture(heights, place.xy).r;
    pixel = vec4(with_contours(height_color(height), height), 1.0) * coverage();
}
