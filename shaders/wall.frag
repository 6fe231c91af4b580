#include "view.glsl"
#include "light.glsl"

in vec3 own, point, normal;

uniform float plane;
uniform vec4 paint;
uniform bool striped;    // to show a turn about its own y axis
uniform bool fading;     // it has no edge at which it could end
uniform mat3 toBox;      // to where the world's box reaches 1 along each axis; zero if the wall is not cut off there
uniform vec3 boxOffset;

out vec4 result;

void main() {
    vec3 inBox = abs(toBox * own + boxOffset);
    if (max(inBox.x, max(inBox.y, inBox.z)) > 1.0001) discard;
    vec3 seen = plane > 0.0 ? vec3(point.xy * -point.z / plane, point.z) : point;
    vec3 toEye = -normalize(seen), n = normalize(normal);
    n = dot(n, toEye) < 0.0 ? -n : n;
    vec3 color = 0.2 * paint.rgb + 0.85 * glossy(paint.rgb, n, normalize(toSun + toEye), 0.3);
    // Like glass, a wall hides more of what lies behind it where it is seen from the side.
    float opacity = 1.0 - pow(max(1.0 - paint.a, 1e-6), 1.0 / max(dot(n, toEye), 0.2));
    if (striped && sin(6.0 * atan(own.z, own.x)) > 0.0) color *= 0.6;
    if (fading) opacity *= 1.0 - smoothstep(0.4, 1.0, length(own));
    result = vec4(color, opacity);
    gl_FragDepth = 0.5 + 0.5 * depthAt(length(seen));
}
