// Shows a layer that was painted on the CPU.
#include "view.glsl"

uniform sampler2D colors;
uniform sampler2D distances;

out vec4 result;

void main() {
    result = texelFetch(colors, ivec2(gl_FragCoord.xy), 0);
    float range = texelFetch(distances, ivec2(gl_FragCoord.xy), 0).r;
    gl_FragDepth = range > 0.0 ? 0.5 + 0.5 * depthAt(range) : 1.0;
}
