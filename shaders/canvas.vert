layout(location = 0) in vec2 pixel;  // from the top left corner
layout(location = 1) in vec2 texel;
layout(location = 2) in vec4 paint;

uniform vec2 screen;
uniform sampler2D masks;

out vec2 onMask;
out vec4 color;

void main() {
    onMask = texel / vec2(textureSize(masks, 0));
    color = paint;
    gl_Position = vec4((2.0 * pixel / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
