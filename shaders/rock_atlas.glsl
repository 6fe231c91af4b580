// A rock atlas has a square tile for each rock, side by side, that unfolds its surface as an octahedron.
// Further rows hold the same rocks with less detail.
// A texel holds the normal, scaled by the brightness of the stone, and the distance from the centre.
uniform float tileSize;  // in texels, with a border of one all round

const float lowestGround = 0.65, highestGround = 1.15;

// folded swaps the octahedron's far half with the corners of the square.
vec2 folded(vec2 p) { return (1.0 - abs(p.yx)) * vec2(p.x < 0.0 ? -1.0 : 1.0, p.y < 0.0 ? -1.0 : 1.0); }

vec2 tileCentre(float rock, float row) { return (vec2(rock, row) + 0.5) * tileSize; }

// onTile returns where a direction lies, in texels from the centre of a tile.
vec2 onTile(vec3 direction) {
    vec2 p = direction.xy * (1.0 / (abs(direction.x) + abs(direction.y) + abs(direction.z)));
    return (direction.z < 0.0 ? folded(p) : p) * (0.5 * tileSize - 1.0);
}

float groundOf(vec4 texel) { return lowestGround + (highestGround - lowestGround) * texel.a; }
vec3 normalOf(vec4 texel) { return texel.rgb * 2.0 - 1.0; }
