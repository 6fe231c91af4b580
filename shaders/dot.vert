// A body of a pixel or two.
#include "view.glsl"
#include "light.glsl"

layout(location = 0) in vec4 disc;  // centre and radius in pixels, and range
layout(location = 1) in vec4 paint;

flat out vec3 spot;  // centre and reach
flat out vec4 color;

void main() {
    spot = vec3(disc.xy, max(disc.z + 0.5, 1.2));
    // However small, a body never fades out altogether.
    color = vec4(matte(paint.rgb, 0.45, 0.2), clamp(2.0 * disc.z, 0.75, 1.0));
    gl_PointSize = 2.0 * spot.z;
    gl_Position = vec4((disc.xy - 0.5 * screen) * clipScale(), depthAt(disc.w), 1.0);
}
