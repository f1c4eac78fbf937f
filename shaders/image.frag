#include "picture.glsl"
uniform sampler2D image;

void main() {
    pixel = texture(image, place.xy) * coverage();
}
