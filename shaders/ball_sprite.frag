#include "view.glsl"
#include "light.glsl"

flat in vec3 disc;
flat in vec3 squeeze;
flat in vec4 facing;
flat in vec3 halfway;
flat in vec3 color;
out vec4 result;

void main() {
    vec2 offset = gl_FragCoord.xy - disc.xy;
    vec2 p = offset * squeeze.xy + offset.yx * squeeze.z;
    float squared = dot(p, p);
    float cover = (1.0 - sqrt(squared)) * disc.z + 0.5;
    if (cover < 0.1) discard;
    vec3 normal = turned(facing, vec3(p, sqrt(max(1.0 - squared, 0.0)))) * inversesqrt(max(squared, 1.0));
    result = vec4(glossy(color, normal, halfway, min(2.5 / disc.z, 1.0)), cover);
}
