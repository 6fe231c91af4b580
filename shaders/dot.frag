flat in vec3 spot;
flat in vec4 color;
out vec4 result;

void main() {
    float cover = min(spot.z - distance(gl_FragCoord.xy, spot.xy), 1.0);
    if (cover < 0.15) discard;
    result = vec4(color.rgb, color.a * cover);
}
