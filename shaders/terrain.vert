// A grid of heights as one strip, drawn from back to front, which needs no depth buffer.
#include "view.glsl"
#include "relief_colors.glsl"
uniform sampler2D heights;
uniform int side;       // vertices along an edge
uniform ivec3 order;    // whether u and v run backwards, and whether rows run along v
uniform mat4 camera;
uniform float tall;     // half the height of the highest point
uniform vec3 sun;
uniform vec4 haze_color;
out vec2 ground;
out float height;
out float light;
out float haze;
flat out vec3 far;

float height_at(vec2 at) {
    vec2 samples = vec2(textureSize(heights, 0));
    return textureLod(heights, (at * (samples - 1.0) + 0.5) / samples, 0.0).r;
}

void main() {
    // A row's first and last vertices are doubled: triangles without area lead to the next row.
    int per_row = 2 * side + 2;
    int along = clamp(gl_VertexID % per_row - 1, 0, 2 * side - 1);
    vec2 at = vec2(along / 2, gl_VertexID / per_row + along % 2) / float(side - 1);
    at = order.z == 1 ? at.yx : at;
    ground = mix(at, 1.0 - at, vec2(order.xy));
    height = height_at(ground);
    vec2 reach = vec2(1.0 / 48.0, 0.0);
    vec2 slope = vec2(height_at(ground + reach.xy) - height_at(ground - reach.xy),
                      height_at(ground + reach.yx) - height_at(ground - reach.yx));
    slope /= min(ground + reach.x, 1.0) - max(ground - reach.x, 0.0);
    light = dot(normalize(vec3(-slope * tall, 1.0)), sun);
    vec4 seen = camera * vec4(2.0 * ground - 1.0, tall * (2.0 * height - 1.0), 1.0);
    hand_down_colors();
    far = haze_color.rgb;
    haze = clamp(0.14 * (seen.w - 5.6), 0.0, 1.0);
    gl_Position = clip_position(seen.xy / seen.w * scale);
}
