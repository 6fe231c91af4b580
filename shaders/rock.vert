// A large rock: a mesh of the unit sphere, raised to the heights of the rock's tile.
#include "view.glsl"
#include "body.glsl"
#include "light.glsl"
#include "rock_atlas.glsl"

layout(location = 4) in vec3 vertex;

uniform sampler2D rocks;

out vec3 direction;
flat out vec4 tile;  // its centre, and one over the size of the atlas
flat out vec3 sun;
flat out vec3 fill;
flat out vec3 color;

void main() {
    vec4 intoView = composed(viewTurn, turn);
    tile = vec4(tileCentre(rockNumber(), 0.0), 1.0 / vec2(textureSize(rocks, 0)));
    direction = vertex * groundOf(textureLod(rocks, (tile.xy + onTile(vertex)) * tile.zw, 0.0));
    sun = turned(inverted(intoView), toSun);
    fill = turned(inverted(intoView), toFill);
    color = paint.rgb;
    vec3 point = place.xyz + place.w * turned(intoView, direction);
    gl_Position = projected(point, depthAt(range * length(point)));
}
