#include "light.glsl"
#include "rock_atlas.glsl"

uniform sampler2D rocks;

in vec3 direction;
flat in vec4 tile;
flat in vec3 sun;
flat in vec3 fill;
flat in vec3 color;
out vec4 result;

void main() {
    vec3 normal = normalOf(texture(rocks, (tile.xy + onTile(direction)) * tile.zw));
    result = vec4(matte(color, dot(normal, sun), dot(normal, fill)), 1.0);
}
