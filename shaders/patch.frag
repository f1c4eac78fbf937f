in vec2 texel;
out vec4 pixel;
uniform sampler2D image;

void main() {
    pixel = texture(image, texel);
}
