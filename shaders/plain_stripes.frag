// stripes.frag deep inside rough or closed air, where there is no need to read the field.
#include "stripes.glsl"
uniform float boldness;

void main() {
    pixel = striped(boldness, 1.0);
}
