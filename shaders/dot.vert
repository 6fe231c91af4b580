// A body of a pixel or two.
#include "view.glsl"
#include "body.glsl"
#include "light.glsl"

flat out vec3 spot;  // centre and reach, in pixels
flat out vec4 color;

void main() {
    float radius = -place.w * focal / place.z;
    float reach = max(radius + 0.5, 1.0);
    spot = vec3(pixelOf(place.xyz), reach);
    // However small, a body never fades out altogether.
    color = vec4(matte(hazed(), 0.4, 0.2), clamp(2.0 * radius, 0.55, 1.0));
    gl_PointSize = 2.0 * reach;
    gl_Position = projected(place.xyz, depthAt(range));
}
