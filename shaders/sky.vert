// The glow of the galaxy: a band round the sky, worked out at the corners of a coarse mesh.
#include "view.glsl"
#include "noise.glsl"
#include "galaxy.glsl"

layout(location = 4) in vec3 vertex;

uniform vec3 night;  // the colour of the rest of the sky

out vec3 color;

void main() {
    // The sphere is squeezed into the band, so that fewer pixels are shaded. Triangles near its poles collapse.
    const float halfWidth = 0.27;
    float latitude = dot(vertex, galacticPole), off = clamp(latitude / 0.7, -1.0, 1.0);
    vec3 direction = normalize(vertex - latitude * galacticPole) + off * halfWidth * galacticPole;

    float glow = 1.0 - off * off;
    glow *= glow * (0.78 + 0.30 * noise(4.0 * direction + 9.0) + 0.16 * noise(9.0 * direction));
    vec3 tint = mix(vec3(0.040, 0.115, 0.200), vec3(0.140, 0.085, 0.190), 0.5 + 0.5 * noise(2.2 * direction + 4.0));
    color = night + glow * tint;
    gl_Position = projected(turned(viewTurn, direction), 0.0);
}
