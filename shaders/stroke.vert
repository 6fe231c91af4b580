// A short line: a rectangle with half a pixel to spare on each side, in which its edge fades.
#include "view.glsl"

layout(location = 0) in vec3 from;  // pixels, and range
layout(location = 1) in vec3 to;
layout(location = 2) in float width;
layout(location = 3) in vec4 paint;

out float across;
flat out float reach;
flat out vec4 color;

void main() {
    vec2 along = (to.xy - from.xy) / max(distance(to.xy, from.xy), 1e-6);
    vec3 end = gl_VertexID < 2 ? from : to;
    reach = 0.5 * width + 0.5;
    across = (gl_VertexID & 1) == 0 ? -reach : reach;
    color = paint;
    gl_Position = vec4((end.xy + across * vec2(-along.y, along.x) - 0.5 * screen) * clipScale(), depthAt(end.z), 1.0);
}
