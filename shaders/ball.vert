// A large ball: a rectangle round its outline, in which each pixel casts a ray.
#include "view.glsl"
#include "body.glsl"

flat out vec4 ball;
flat out vec4 colorAndRange;

// bounds returns the pixels, from the middle of the screen, that the ball spans along one axis.
vec2 bounds(float across, float side) {
    float sine = place.w / length(vec2(across, place.z));
    if (sine >= 1.0) return vec2(-side, side);
    vec2 angles = atan(across, -place.z) + vec2(-1.0, 1.0) * asin(sine);
    return clamp(focal * tan(clamp(angles, -1.57, 1.57)) + vec2(-2.0, 2.0), -side, side);
}

void main() {
    ball = place;
    colorAndRange = vec4(paint.rgb, range);
    vec2 x = bounds(place.x, 0.5 * screen.x), y = bounds(place.y, 0.5 * screen.y);
    vec2 corner = vec2((gl_VertexID & 1) == 0 ? x[0] : x[1], gl_VertexID < 2 ? y[0] : y[1]);
    gl_Position = vec4(corner * clipScale(), 0.0, 1.0);
}
