// Coverage of diagonal stripes that repeat every `period` pixels, and fill `share` of the ground.
float hatch(vec2 at, float period, float share) {
    float from_middle = period * abs(fract((at.x - at.y) / period) - 0.5);
    float width = share * period;
    return clamp(0.5 * width + 0.5 - from_middle, 0.0, min(width, 1.0));
}
