#include "view.glsl"
#include "light.glsl"

flat in vec4 ball;
flat in vec4 colorAndRange;
out vec4 result;

void main() {
    vec3 ray = normalize(vec3(gl_FragCoord.xy - 0.5 * screen, -focal));
    float along = dot(ray, ball.xyz), miss = length(cross(ray, ball.xyz));
    float cover = (ball.w - miss) / max(fwidth(miss), 1e-9) + 0.5;
    if (cover < 0.1 || along < 0.0) discard;
    float reach = along - sqrt(max((ball.w - miss) * (ball.w + miss), 0.0));
    vec3 normal = normalize(reach * ray - ball.xyz);
    result = vec4(glossy(colorAndRange.rgb, normal, normalize(toSun - ray), 0.0), cover);
    gl_FragDepth = 0.5 + 0.5 * depthAt(colorAndRange.a * max(reach, 1e-9));
}
