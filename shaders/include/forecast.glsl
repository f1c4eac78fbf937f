// How sure a forecast looks. It deepens in bands, as on a weather chart: smooth shading would give
// a net's lobes the roundness of flesh.
const float BANDS = 5.0;

// `lean` is from 0 to 1. Between two classes, each band is ten points of chance.
vec3 deepened(vec3 unsure, vec3 color, float lean) {
    float depth = (clamp(stepped(lean * BANDS), 0.0, BANDS - 1.0) + 0.6) / (BANDS - 0.4);
    return mix(unsure, color, depth * (1.4 - 0.4 * depth));
}

// 2·P − 1, from the log-odds. Clamped, because some drivers overflow to NaN.
float lean_of(float score) {
    return 2.0 / (1.0 + exp(clamp(-score, -30.0, 30.0))) - 1.0;
}
