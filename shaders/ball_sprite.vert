#include "view.glsl"
#include "body.glsl"
#include "light.glsl"
#include "sprite.glsl"

flat out vec3 disc;
flat out vec3 squeeze;
flat out vec4 facing;
flat out vec3 halfway;
flat out vec3 color;

void main() {
    sprite(1.0, disc, squeeze, facing);
    halfway = normalize(toSun - place.xyz);
    color = paint.rgb;
}
