// The true weather as drifting cloud, computed small. Red: severity. Green: cloud. Blue: forecast.
uniform sampler2D truth;
uniform sampler2D forecast;
uniform float side;
uniform float drift;  // 0 to 1, over and over: the noise repeats, so the wrap cannot be seen
out vec4 value;

const float PERIOD = 8.0;

float corner(vec2 cell, float period) {
    uvec2 n = uvec2(mod(cell, period)) * uvec2(1597334673u, 3812015801u);
    uint mixed = (n.x ^ n.y) * 1597334673u;
    return float((mixed ^ (mixed >> 15)) & 1023u) / 1023.0;
}

float billow(vec2 at, float fineness) {
    vec2 cell = floor(at * fineness), within = smoothstep(0.0, 1.0, fract(at * fineness));
    float period = PERIOD * fineness;
    return mix(mix(corner(cell, period), corner(cell + vec2(1, 0), period), within.x),
               mix(corner(cell + vec2(0, 1), period), corner(cell + 1.0, period), within.x), within.y);
}

float read(sampler2D field, vec2 at) {
    vec2 samples = vec2(textureSize(field, 0));
    return texture(field, (at * (samples - 1.0) + 0.5) / samples).r;
}

void main() {
    vec2 at = floor(gl_FragCoord.xy) / (side - 1.0), sky = at * PERIOD + PERIOD * 2.0;
    vec2 wind = vec2(drift * PERIOD, 0.0);
    float large = billow(sky - wind, 1.0);
    float heaps = 0.55 * large + 0.3 * billow(sky + 0.9 * large - wind.yx, 2.0);
    heaps += 0.15 * billow(sky + 1.1 * heaps - wind - wind, 4.0);
    // Slopes that face the top left catch the sun.
    float sunlit = (dFdx(heaps) - dFdy(heaps)) * side / PERIOD;
    float cloud = clamp(0.1 + 0.8 * heaps + 0.1 * sunlit, 0.0, 1.0);
    value = vec4(read(truth, at), cloud, clamp(read(forecast, at), -30.0, 30.0), 1.0);
}
