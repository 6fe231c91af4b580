// A star, made from its number alone. Every other one lies near the plane of the galaxy.
#include "view.glsl"
#include "noise.glsl"
#include "galaxy.glsl"

flat out vec3 spot;
flat out vec4 color;

void main() {
    uvec4 seeds = (uint(gl_VertexID) * 8u + uvec4(1, 2, 3, 4)) * 0x9e3779b9u;
    vec4 where = scrambled(seeds), kind = 0.5 + 0.5 * scrambled(seeds + 0x7f4a7c15u);
    vec3 direction = vec3(sqrt(1.0 - where.y * where.y) * vec2(cos(3.1416 * where.x), sin(3.1416 * where.x)), where.y);
    direction -= galacticPole * dot(direction, galacticPole) * 0.82 * float(gl_VertexID & 1);
    direction = turned(viewTurn, direction);

    float brightness = pow(kind.x, 9.0);
    float reach = (1.0 + 0.5 * brightness) * max(1.0, screen.y / 1080.0);
    spot = vec3(pixelOf(direction), reach);
    color = vec4(mix(vec3(0.68, 0.80, 1.0), vec3(1.0, 0.92, 0.80), kind.y), 0.30 + 0.65 * brightness);
    gl_PointSize = 2.0 * reach;
    gl_Position = projected(direction, 0.0);
}
