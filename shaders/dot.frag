flat in vec3 spot;
flat in vec4 color;
out vec4 result;

void main() {
    result = vec4(color.rgb, color.a * clamp(spot.z - distance(gl_FragCoord.xy, spot.xy), 0.0, 1.0));
}
