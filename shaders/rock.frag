#include "light.glsl"
#include "rock_map.glsl"

uniform sampler2D rocks;

in vec3 direction;
flat in vec3 sun;
flat in vec3 fill;
flat in vec4 colorAndRock;
out vec4 result;

void main() {
    vec3 normal = normalOf(texture(rocks, onMap(direction, colorAndRock.a)));
    result = vec4(matte(colorAndRock.rgb, dot(normal, sun), dot(normal, fill)), 1.0);
}
