layout(location = 0) in vec2 corner;  // from (0, 0) at the top left to (1, 1)

out vec2 place;

void main() {
    place = corner;
    gl_Position = vec4((2.0 * corner - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
