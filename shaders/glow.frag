flat in vec3 spot;
flat in vec4 color;
out vec4 result;

void main() {
    vec2 offset = (gl_FragCoord.xy - spot.xy) / spot.z;
    float squared = min(dot(offset, offset), 1.0);
    result = vec4(color.rgb, color.a * (1.0 - squared) / (1.0 + 9.0 * squared));
}
