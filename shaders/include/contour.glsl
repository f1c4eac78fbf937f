// How fast a value changes from one pixel to the next.
float steepness(float value) {
    return length(vec2(dFdx(value), dFdy(value)));
}

// Coverage of a line `width` pixels wide where `offset` is zero. Flat ground has no line.
float contour(float offset, float steep, float width) {
    return clamp(0.5 * width + 0.5 - (abs(offset) + 1e-12) / max(steep, 1e-14), 0.0, 1.0);
}

// The whole part of a value, with its steps smoothed over one pixel.
float stepped(float value) {
    float nearest = floor(value + 0.5);
    return nearest - 1.0 + clamp(0.5 + (value - nearest) / max(steepness(value), 1e-6), 0.0, 1.0);
}
