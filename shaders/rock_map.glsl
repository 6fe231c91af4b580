// A rock map has a square tile for each rock, side by side, that unfolds its surface as an octahedron.
// A texel holds the normal, scaled by the brightness of the stone, and the distance from the centre.
uniform vec2 tile;  // the share of a tile inside its border, and one over the number of tiles

const float lowestGround = 0.65, highestGround = 1.15;

// folded swaps the octahedron's far half with the corners of the square.
vec2 folded(vec2 p) { return (1.0 - abs(p.yx)) * vec2(p.x < 0.0 ? -1.0 : 1.0, p.y < 0.0 ? -1.0 : 1.0); }

vec2 onMap(vec3 direction, float rock) {
    vec2 p = direction.xy / (abs(direction.x) + abs(direction.y) + abs(direction.z));
    p = (direction.z < 0.0 ? folded(p) : p) * (0.5 * tile.x) + 0.5;
    return vec2((p.x + rock) * tile.y, p.y);
}

float groundOf(vec4 texel) { return mix(lowestGround, highestGround, texel.a); }
vec3 normalOf(vec4 texel) { return texel.rgb * 2.0 - 1.0; }
