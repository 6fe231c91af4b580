// The glow of the galaxy, worked out at the corners of a coarse mesh because every pixel shows it.
#include "view.glsl"
#include "noise.glsl"
#include "galaxy.glsl"

layout(location = 4) in vec3 vertex;

out vec3 color;

void main() {
    float off = dot(vertex, galacticPole) + 0.10 * noise(2.5 * vertex);
    float glow = exp(-11.0 * off * off) * (0.75 + 0.35 * noise(3.5 * vertex + 9.0));
    vec3 tint = mix(vec3(0.035, 0.095, 0.170), vec3(0.115, 0.070, 0.165), 0.5 + 0.5 * noise(1.6 * vertex + 4.0));
    color = vec3(0.016, 0.020, 0.040) + glow * tint;
    gl_Position = projected(turned(viewTurn, vertex), 0.0);
}
