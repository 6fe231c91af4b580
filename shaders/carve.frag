// Carves one rock into its tile: a ball with pieces broken off, then cratered and roughened.
#include "rock_atlas.glsl"
#include "noise.glsl"

uniform vec4 breaks[14];   // normal of a plane, and its distance from the centre
uniform vec4 craters[20];  // direction and radius
uniform vec3 grain;        // where in the noise this rock lies
uniform float texel;       // the angle that one texel spans; finer detail is left out

in vec2 corner;
out vec4 result;

// ground returns the distance from the centre, and the brightness of the stone.
vec2 ground(vec3 direction) {
    const float sharpness = 26.0;
    float sum = pow(1.0 / 1.13, sharpness);
    for (int i = 0; i < breaks.length(); i++) {
        float x = max(dot(direction, breaks[i].xyz) / breaks[i].w, 0.1), x2 = x * x, x8 = (x2 * x2) * (x2 * x2);
        sum += x8 * x8 * x8 * x2;  // to the power of sharpness, at a fraction of the cost of pow
    }
    float height = pow(sum, -1.0 / sharpness), shade = 0.0;
    for (int i = 0; i < craters.length(); i++) {
        float size = craters[i].w, x = distance(direction, craters[i].xyz) / size;
        float bowl = smoothstep(0.25, 1.0, x) - 1.0, rim = smoothstep(0.6, 1.0, x) - smoothstep(1.0, 1.6, x);
        float seen = smoothstep(0.5, 1.5, size / texel);
        height += seen * size * (0.22 * bowl + 0.045 * rim);
        shade += seen * (0.16 * bowl + 0.06 * rim);
    }
    for (float wave = 0.42; wave > 1.2 * texel; wave *= 0.47) {
        float bump = noise(direction / wave + grain);
        height += 0.11 * wave * bump;
        shade += 0.085 * bump;
    }
    return vec2(height, clamp(0.85 + shade, 0.45, 1.0));
}

void main() {
    // The border carries on over the edge of the square, so that filtering finds no seam.
    vec2 p = corner * tileSize / (tileSize - 2.0);
    if (abs(p.x) > 1.0) p = vec2(2.0 * sign(p.x) - p.x, -p.y);
    if (abs(p.y) > 1.0) p = vec2(-p.x, 2.0 * sign(p.y) - p.y);
    float z = 1.0 - abs(p.x) - abs(p.y);
    vec3 direction = normalize(vec3(z < 0.0 ? folded(p) : p, z));

    vec3 east = normalize(cross(direction, abs(direction.y) < 0.9 ? vec3(0, 1, 0) : vec3(1, 0, 0)));
    vec3 north = cross(direction, east);
    float stride = 0.3 * texel;
    vec2 here = ground(direction);
    vec2 slope = vec2(ground(normalize(direction + stride * east)).x, ground(normalize(direction + stride * north)).x);
    slope = (slope - here.x) / (stride * here.x);
    vec3 normal = normalize(direction - slope.x * east - slope.y * north);
    result = vec4(0.5 + 0.5 * here.y * normal, (here.x - lowestGround) / (highestGround - lowestGround));
}
