// The flash of a hit, or a body that glows.
#include "view.glsl"

layout(location = 0) in vec4 disc;  // centre and radius in pixels, and range
layout(location = 1) in float core;
layout(location = 2) in vec4 paint;

flat out vec4 spot;  // centre, radius and the radius of the core
flat out vec4 color;

void main() {
    spot = vec4(disc.xyz, core);
    color = paint;
    vec2 corner = disc.xy + disc.z * vec2((gl_VertexID & 1) == 0 ? -1.0 : 1.0, gl_VertexID < 2 ? -1.0 : 1.0);
    gl_Position = vec4((clamp(corner, vec2(0.0), screen) - 0.5 * screen) * clipScale(), depthAt(disc.w), 1.0);
}
