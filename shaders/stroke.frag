in float across;
flat in float reach;
flat in vec4 color;
out vec4 result;

void main() {
    result = vec4(color.rgb, color.a * min(reach - abs(across), 1.0));
}
