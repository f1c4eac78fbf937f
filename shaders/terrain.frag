#include "relief.glsl"
in vec2 ground;
in float height;
in float light;
in float haze;
flat in vec3 far;
out vec4 pixel;

void main() {
    float lit = max(light, 0.0), gleam = lit * lit * lit * lit;
    vec3 color = height_color(0.12 + 0.88 * height);
    color *= mix(vec3(0.46, 0.38, 0.68), vec3(1.04), lit);  // shadows stay violet
    color *= 1.0 + 0.22 * gleam * gleam;
    color = mix(with_contours(color, height), far, haze);
    vec2 inside = min(ground, 1.0 - ground) / max(fwidth(ground), 1e-6);
    float rim = min(inside.x, inside.y);
    color = mix(middle, color, clamp(rim - hairline, 0.0, 1.0));
    pixel = vec4(color, 1.0) * clamp(rim, 0.0, 1.0);
}
