// Shades each class's region. Channel n of the field is positive where bit n of the winning class
// is set, and the least of their sizes is its lead: see game/views/shading.py.
#include "field.glsl"

const float FAINTEST = 0.3;  // so that even an unsure region shows whose it is

vec3 either(int first, bool second) {
    return second ? inks[first + 1] : inks[first];
}

void main() {
    vec4 leads = field_here();
    bvec4 bits = greaterThan(leads, vec4(0.0));
    vec3 first_four = bits.y ? either(2, bits.x) : either(0, bits.x);
    vec3 next_four = bits.y ? either(6, bits.x) : either(4, bits.x);
    vec3 color = bits.w ? either(8, bits.x) : bits.z ? next_four : first_four;

    vec4 size = abs(leads), across = dFdx(leads), down = dFdy(leads);
    vec4 pixels = (size + 1e-12) * inversesqrt(max(across * across + down * down, 1e-28));
    float lead = min(min(size.x, size.y), min(size.z, size.w));
    float to_border = min(min(pixels.x, pixels.y), min(pixels.z, pixels.w));
    pixel = finished(deepened(ground.rgb, color, max(lean_of(lead), FAINTEST)), contour(to_border, 1.0, marks.x));
}
