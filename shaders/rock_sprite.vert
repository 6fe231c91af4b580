#include "view.glsl"
#include "body.glsl"
#include "light.glsl"
#include "rock_atlas.glsl"
#include "sprite.glsl"

flat out vec3 disc;
flat out vec3 squeeze;
flat out mat3 intoRock;
flat out vec2 tile;
flat out vec3 sun;
flat out vec3 fill;
flat out vec3 color;

void main() {
    vec4 facing, fromView = inverted(composed(viewTurn, turn));
    sprite(1.06, disc, squeeze, facing);
    facing = composed(fromView, facing);
    intoRock = mat3(turned(facing, vec3(1, 0, 0)), turned(facing, vec3(0, 1, 0)), turned(facing, vec3(0, 0, 1)));
    // Detail finer than a pixel would sparkle.
    tile = tileCentre(rockNumber(), disc.z > 12.0 ? 0.0 : disc.z > 5.5 ? 1.0 : 2.0);
    sun = turned(fromView, toSun);
    fill = turned(fromView, toFill);
    color = paint.rgb;
}
