// A picture with square corners, which costs software GL a third less than image.frag.
#include "picture.glsl"
uniform sampler2D image;

void main() {
    pixel = texture(image, place.xy);
}
