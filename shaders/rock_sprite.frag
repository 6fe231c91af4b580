// Looks up the rock where a ball would be. The outline and the relief turn with it, for one texture read.
#include "light.glsl"
#include "rock_atlas.glsl"

uniform sampler2D rocks;

flat in vec3 disc;
flat in vec3 squeeze;
flat in mat3 intoRock;
flat in vec2 tile;
flat in vec3 sun;
flat in vec3 fill;
flat in vec3 color;
out vec4 result;

void main() {
    vec2 offset = gl_FragCoord.xy - disc.xy;
    vec2 p = offset * squeeze.xy + offset.yx * squeeze.z;
    float squared = dot(p, p);
    // Like a ball's height, but without its edge, where the picture would crease.
    vec3 direction = intoRock * vec3(p, 1.0 - 0.8 * squared);
    vec4 texel = texelFetch(rocks, ivec2(tile + onTile(direction)), 0);
    float cover = (min(groundOf(texel), 1.06) - sqrt(squared)) * disc.z + 0.5;
    if (cover < 0.1) discard;
    vec3 normal = normalOf(texel);
    result = vec4(matte(color, dot(normal, sun), dot(normal, fill)), cover);
}
