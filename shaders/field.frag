// The network's forward pass, at one map position for each pixel.
// Neurons go four to a vec4. BLOCKS (1, 2 or 4) is how many of those the widest layer needs.
const int ROWS = 17;  // 16 inputs and the bias, as game/views/score_field.py packs them
const int RELU = 0, LEAKY = 1, TANH = 2, SIGMOID = 3;

layout(std140) uniform Weights { vec4 weights[7 * ROWS * 4]; };
uniform int layers;       // stop after this many
uniform int activation;
uniform bool activate_last;
uniform vec4 pick[BLOCKS]; // the result is this mix of the last layer's neurons
uniform vec3 grid;        // the position of the first sample, and the step
uniform vec4 to_inputs;   // the gain and the offset that turn a place into the first two inputs
uniform vec2 limits;      // of those inputs

#ifdef CLASSES
out vec4 leads;           // see game/views/shading.py. `pick` is 1 for each class that there is
#else
out float value;
#endif

const float HUGE = 1e15;

vec4 activate(vec4 z) {
    if (activation == TANH || activation == SIGMOID) {
        float gain = activation == TANH ? 2.0 : 1.0;
        return gain / (1.0 + exp(clamp(-gain * z, -60.0, 60.0))) - (gain - 1.0);
    }
    return max(z, z * (activation == RELU ? 0.0 : activation == LEAKY ? 0.01 : 1.0));
}

vec4 weighted(int layer, int block, int from, vec4 a) {
    int at = (layer * ROWS + 4 * from) * 4 + block;
    return mat4(weights[at], weights[at + 4], weights[at + 8], weights[at + 12]) * a;
}

float largest(vec4 v) {
    return max(max(v.x, v.y), max(v.z, v.w));
}

vec4 bias(int layer, int block) {
    return weights[(layer * ROWS + 16) * 4 + block];
}

void main() {
    vec2 place = grid.xy + floor(gl_FragCoord.xy) * grid.z;
    vec2 x = clamp(to_inputs.xy * place + to_inputs.zw, -limits, limits);
    // Every feature, in the order of game/data/features.py. Unused ones have zero weights.
    vec4 first = vec4(x, x * x);
    vec4 second = vec4(x.x * x.y, sin(x), 0.0);
    vec4 z[BLOCKS], a[BLOCKS];
    for (int j = 0; j < BLOCKS; j++)
        z[j] = bias(0, j) + weighted(0, j, 0, first) + weighted(0, j, 1, second);
    for (int layer = 1; layer < layers; layer++) {
        for (int j = 0; j < BLOCKS; j++) a[j] = activate(z[j]);
        for (int j = 0; j < BLOCKS; j++) {
            z[j] = bias(layer, j);
            for (int i = 0; i < BLOCKS; i++) z[j] += weighted(layer, j, i, a[i]);
        }
    }
#ifdef CLASSES
    vec4 scores[3] = vec4[3](vec4(-HUGE), vec4(-HUGE), vec4(-HUGE));
    for (int j = 0; j < min(BLOCKS, 3); j++)
        scores[j] = mix(scores[j], clamp(z[j], -HUGE, HUGE), greaterThan(pick[j], vec4(0.0)));
    vec4 best = max(max(scores[0], scores[1]), scores[2]);
    vec3 of_block = vec3(largest(scores[0]), largest(scores[1]), largest(scores[2]));
    leads = vec4(
        max(best.y, best.w) - max(best.x, best.z),
        max(best.z, best.w) - max(best.x, best.y),
        of_block.y - max(of_block.x, of_block.z),
        of_block.z - max(of_block.x, of_block.y)
    );
#else
    float mixed = 0.0;
    for (int j = 0; j < BLOCKS; j++) mixed += dot(pick[j], z[j]);
    value = clamp(activate_last ? activate(vec4(mixed)).x : mixed, -HUGE, HUGE);
#endif
}
