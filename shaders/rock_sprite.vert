#include "view.glsl"
#include "body.glsl"
#include "light.glsl"
#include "sprite.glsl"

flat out vec4 discAndRock;
flat out vec3 squeeze;
flat out vec4 intoRock;
flat out vec3 sun;
flat out vec3 fill;
flat out vec3 color;

void main() {
    vec3 disc;
    vec4 facing, fromView = undone(composed(viewTurn, turn));
    sprite(1.1, disc, squeeze, facing);
    discAndRock = vec4(disc, rockNumber());
    intoRock = composed(fromView, facing);
    sun = turned(fromView, toSun);
    fill = turned(fromView, toFill);
    color = hazed();
}
