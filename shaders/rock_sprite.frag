// Looks up the rock where a ball would be. The outline and the relief turn with it, for one texture read.
#include "view.glsl"
#include "light.glsl"
#include "rock_map.glsl"

uniform sampler2D rocks;

flat in vec4 discAndRock;
flat in vec3 squeeze;
flat in vec4 intoRock;
flat in vec3 sun;
flat in vec3 fill;
flat in vec3 color;
out vec4 result;

void main() {
    vec2 offset = gl_FragCoord.xy - discAndRock.xy;
    vec2 p = offset * squeeze.xy + offset.yx * squeeze.z;
    float squared = dot(p, p);
    // Like a ball's depth, but without its edge, where the picture would crease.
    float rest = max(1.0 - 0.72 * squared, 0.0);
    vec4 texel = texture(rocks, onMap(turned(intoRock, vec3(p, rest)), discAndRock.w));
    float cover = (min(groundOf(texel), 1.1) - sqrt(squared)) * discAndRock.z + 0.5;
    if (cover < 0.06) discard;
    vec3 normal = normalOf(texel);
    result = vec4(matte(color, dot(normal, sun), dot(normal, fill)), min(cover, 1.0));
}
