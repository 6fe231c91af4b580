// The flash of a hit.
#include "view.glsl"

layout(location = 0) in vec4 disc;  // centre and radius in pixels, and range
layout(location = 1) in vec4 paint;

flat out vec3 spot;
flat out vec4 color;

void main() {
    spot = disc.xyz;
    color = paint;
    gl_PointSize = 2.0 * disc.z;
    gl_Position = vec4((disc.xy - 0.5 * screen) * clipScale(), depthAt(disc.w), 1.0);
}
