#include "view.glsl"
in vec2 place;
in vec2 normal;
in float side;
in float width;
in float along;
in float dash;
in vec4 color;
out vec2 run;        // pixels across the line, and periods along it
flat out vec2 form;  // half the width in pixels, and the dash length
flat out vec4 tint;

void main() {
    // A line thinner than a pixel is drawn one pixel wide, and fainter.
    float pixels = width * scale;
    form = vec2(0.5 * max(pixels, 1.0), dash);
    tint = premultiplied(color) * min(pixels, 1.0);
    run = vec2(side * (form.x + 0.5), along / (dash > 0.0 ? 2.0 * dash : 44.0));
    gl_Position = clip_position(place * scale + normal * run.x);
}
