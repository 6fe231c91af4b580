uniform sampler2D masks;

in vec2 onMask;
in vec4 color;
out vec4 result;

void main() {
    result = vec4(color.rgb, color.a * texture(masks, onMask).r);
}
