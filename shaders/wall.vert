// A wall: its triangles, placed in view space. wall.frag sets the depth, which is not linear across them.
#include "view.glsl"

layout(location = 0) in vec3 corner;
layout(location = 1) in vec3 facing;

uniform mat3 toView;  // only turns
uniform vec4 place;   // the origin in view space, and the size there
uniform float plane;  // the distance at which a view without perspective is true to size; else 0

out vec3 own;  // in the frame of the wall
out vec3 point, normal;  // in view space

void main() {
    const float nearest = 1e-4;
    own = corner;
    point = place.xyz + place.w * (toView * corner);
    normal = toView * facing;
    vec2 across = point.xy * focal * clipScale();
    gl_Position = plane > 0.0 ? vec4(across / plane, 0.0, 1.0) : vec4(across, -point.z - 2.0 * nearest, -point.z);
}
