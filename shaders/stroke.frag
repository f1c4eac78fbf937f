in vec2 run;
flat in vec2 form;
flat in vec4 tint;
out vec4 pixel;
uniform float flow;  // 0 to 1, over and over

void main() {
    float wave = abs(2.0 * fract(run.y - (form.y < 0.0 ? flow : 0.0)) - 1.0);
    float dashed = clamp(0.5 + (wave - 0.4) * form.y, 0.0, 1.0);
    float pattern = form.y > 0.0 ? dashed : form.y < 0.0 ? 0.6 + 0.4 * wave : 1.0;
    pixel = tint * pattern * clamp(form.x + 0.5 - abs(run.x), 0.0, 1.0);
}
