// View space has the eye at the origin, looking along -z. Its unit is the distance of a typical body.
uniform vec2 screen;    // size in pixels
uniform float focal;    // pixels per unit at distance 1
uniform float margin;   // pixels by which the viewport overhangs the screen, so that points slide off it whole
uniform vec4 viewTurn;  // from world to view space

vec3 turned(vec4 q, vec3 v) { return v + 2.0 * cross(q.xyz, cross(q.xyz, v) + q.w * v); }
vec4 inverted(vec4 q) { return vec4(-q.xyz, q.w); }
vec4 composed(vec4 second, vec4 first) {
    return vec4(second.w * first.xyz + first.w * second.xyz + cross(second.xyz, first.xyz),
                second.w * first.w - dot(second.xyz, first.xyz));
}

// Depth is logarithmic: equally precise from 1e-12 to 1e12 units.
// A float's bits serve as its logarithm, so that the software rasteriser can cheaply do the same.
float depthAt(float range) { return clamp(float(floatBitsToInt(range) - 0x3f800000) / (40.0 * 8388608.0), -0.9999, 0.9999); }

vec2 clipScale() { return 2.0 / (screen + 2.0 * margin); }
vec4 projected(vec3 point, float depth) { return vec4(point.xy * focal * clipScale(), -point.z * depth, -point.z); }

// pixelOf is where a point appears, in the coordinates of gl_FragCoord.
vec2 pixelOf(vec3 point) { return 0.5 * screen - point.xy * focal / point.z; }
