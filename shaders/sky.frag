in vec3 color;
out vec4 result;

void main() {
    // Dither, or so dark a gradient shows bands.
    float grain = fract(dot(gl_FragCoord.xy, vec2(0.7548777, 0.5698403))) - 0.5;
    result = vec4(color + grain / 255.0, 1.0);
}
