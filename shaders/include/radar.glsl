// The true sky in the colours of weather radar.
const int BANDS = 6;
uniform float floors[BANDS];
uniform vec4 band_colors[BANDS];

// Coverage of the inside of a shape, for a pixel that lies this many pixels inside its edge.
float inside(float depth) {
    return clamp(0.5 + depth, 0.0, 1.0);
}

vec4 radar_over(vec4 ground, float severity, float pixels_a_unit) {
    for (int band = 0; band < BANDS; band++) {
        ground = mix(ground, band_colors[band], inside((severity - floors[band]) * pixels_a_unit));
    }
    return ground;
}
