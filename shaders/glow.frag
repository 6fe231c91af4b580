flat in vec4 spot;
flat in vec4 color;
out vec4 result;

void main() {
    float off = distance(gl_FragCoord.xy, spot.xy), core = spot.w;
    float away = clamp((off - core) / (spot.z - core), 0.0, 1.0);
    result = vec4(color.rgb, color.a * (1.0 - away * away) / (1.0 + 9.0 * away * away + 9.0 * away * min(core, 1.0)));
    if (core > 0.0 && off < core + 0.5) {
        float white = 0.78 * sqrt(max(1.0 - off * off / (core * core), 0.0));
        result = vec4(mix(color.rgb, vec3(1.0), white), max(result.a, min(core + 0.5 - off, 1.0)));
    }
}
