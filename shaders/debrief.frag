// The truth sweeps in as weather radar, under the net's boundary.
// Dots are rough air that the net missed, and stripes are false alarms.
#include "picture.glsl"
#include "contour.glsl"
#include "hatch.glsl"
#include "radar.glsl"
uniform sampler2D truth;
uniform sampler2D forecast;
uniform float scale;
uniform vec2 forecast_samples;
uniform float level;    // the score on the divert line
uniform float sweep;    // the share of the map that is revealed, from the left
uniform float spacing;  // of stripes and dots
uniform vec4 ground_color;
uniform vec4 stripe_color;
uniform vec4 ink_color;
uniform vec4 line_color;
uniform float line_width;

const float DOT_RADIUS = 1.9;
const float INK_WIDTH = 1.3;
const float BEAM_WIDTH = 3.0;
const float STRIPE_SHARE = 0.2;

// Coverage of a line, for a pixel that lies this many pixels from its middle.
float on_line(float offset, float width) {
    return inside(0.5 * width * scale - abs(offset));
}

void main() {
    vec2 at = place.zw + outline.xy, uv = 0.5 * at / outline.xy;
    float severity = texture(truth, place.xy).r;
    float call = texture(forecast, (uv * (forecast_samples - 1.0) + 0.5) / forecast_samples).r - level;
    float pixels_a_unit = 1.0 / max(steepness(severity), 1e-9);
    float into_rough = severity * pixels_a_unit;
    float into_warning = (call + 1e-9) / max(steepness(call), 1e-12);
    float rough = inside(into_rough), warned = inside(into_warning);
    float period = spacing * scale;
    float stripes = warned * hatch(at, period, STRIPE_SHARE);
    float dots = (1.0 - warned) * inside(DOT_RADIUS * scale - period * length(fract(at / period) - 0.5));

    vec3 radar = radar_over(ground_color, severity, pixels_a_unit).rgb;
    radar = mix(radar, stripe_color.rgb, stripes * (1.0 - rough));
    radar = mix(radar, ink_color.rgb, max(dots * rough, on_line(into_rough, INK_WIDTH)));

    radar = mix(radar, ink_color.rgb, on_line(into_warning, line_width + 2.0 * INK_WIDTH));
    radar = mix(radar, line_color.rgb, on_line(into_warning, line_width));

    // A hard edge, because bands that fade in pass through pink. The forecast's outline waits for
    // the sweep too: on bare ground it would be a silhouette.
    float behind = 2.0 * outline.x * sweep - at.x;
    vec3 color = behind > 0.0 ? radar : ground_color.rgb;
    color = mix(color, band_colors[1].rgb, sweep < 1.0 ? on_line(behind, BEAM_WIDTH) : 0.0);
    pixel = vec4(color, 1.0);
}
