// How fast a value changes from one pixel to the next.
float steepness(float value) {
    return length(vec2(dFdx(value), dFdy(value)));
}

// Coverage of a line `width` pixels wide where `offset` is zero. Flat ground has no line.
float contour(float offset, float steep, float width) {
    return clamp(0.5 * width + 0.5 - (abs(offset) + 1e-12) / max(steep, 1e-14), 0.0, 1.0);
}
