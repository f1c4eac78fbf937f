// The truth sweeps in under the net's boundary. Stripes are misses, and dots are false alarms.
#include "picture.glsl"
#include "contour.glsl"
#include "forecast.glsl"
uniform sampler2D clouds;
uniform vec2 samples;
uniform float level;
uniform float sweep;
uniform vec4 line_color;
uniform vec4 miss_color;
uniform vec4 alarm_color;

void main() {
    vec3 found = texture(clouds, edge_to_edge(uv, samples)).rgb;
    float severity = found.r, cloud = found.g, call = found.b - level;
    float rough = clamp(0.5 + severity / max(steepness(severity), 1e-6), 0.0, 1.0);
    float cover = smoothstep(-0.14, 0.14, severity + 0.55 * (cloud - 0.5));
    vec3 storm = mix(vec3(0.13, 0.12, 0.16), vec3(0.74, 0.74, 0.8), smoothstep(0.15, 0.95, cloud));
    storm += rough_color.rgb * 0.3 * (1.0 - cloud);
    vec3 color = mix(mix(ok_color.rgb, unsure_color.rgb, 0.5 - 0.4 * cloud), storm, cover);
    vec2 at = gl_FragCoord.xy / (13.0 * scale);
    float stripes = clamp(9.0 * (abs(fract(at.x + at.y) - 0.5) - 0.27), 0.0, 1.0);
    float dots = clamp(13.0 * (0.17 - length(fract(at) - 0.5)) + 0.5, 0.0, 1.0);
    color = call < 0.0 ? mix(color, miss_color.rgb, stripes * rough)
                       : mix(color, alarm_color.rgb, dots * (1.0 - rough));
    float revealed = smoothstep(0.0, 0.15, 1.4 * sweep - uv.x - 0.25 * cloud);
    color = mix(lean_color(lean_of(found.b)), color, revealed);
    color = mix(color, line_color.rgb, contour(call, steepness(call), 2.6 * scale));
    pixel = vec4(color, 1.0) * coverage();
}
