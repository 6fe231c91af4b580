// A large rock: a mesh of the unit sphere, raised to the heights of the rock's map.
#include "view.glsl"
#include "body.glsl"
#include "light.glsl"
#include "rock_map.glsl"

layout(location = 4) in vec3 vertex;

uniform sampler2D rocks;

out vec3 direction;
flat out vec3 sun;
flat out vec3 fill;
flat out vec4 colorAndRock;

void main() {
    vec4 intoView = composed(viewTurn, turn);
    direction = vertex * groundOf(textureLod(rocks, onMap(vertex, rockNumber()), 0.0));
    sun = turned(undone(intoView), toSun);
    fill = turned(undone(intoView), toFill);
    colorAndRock = vec4(hazed(), rockNumber());
    vec3 point = place.xyz + place.w * turned(intoView, direction);
    gl_Position = projected(point, depthAt(range * length(point)));
}
