in vec2 texel;
flat in vec4 tint;
out vec4 pixel;
uniform sampler2D atlas;

void main() {
    float ink = texture(atlas, texel).r;
    pixel = tint * ink * (1.2 - 0.2 * ink);  // a little extra weight, for projectors
}
